//! Places on a circle, clockwise from the top, and the hops between them.

use std::f64::consts::TAU;

use super::canvas::{CAPTION, Canvas, FAINT, GREY, INK, LABEL, PALE_ORANGE, PAPER, Point};
use crate::arithmetic::place_after;
use crate::wording::count;

/// Up to this many places are each drawn.
pub const MAX_PLACES: u64 = 128;
/// The most hops of a leg that get an arrow each.
const MAX_HOPS: u64 = 40;

/// A hop of fewer pixels along the ring is too short for an arrow of its own.
const SHORTEST_ARROW: f64 = 20.0;
/// The pixels along the ring that the number of a place needs.
const NUMBER_ROOM: f64 = 22.0;
/// The straight pieces of a link's curve, and of a sweep. More are smoother, and enlarge the file.
const CURVE_PIECES: i32 = 12;
const SWEEP_PIECES: i32 = 180;

/// A circle of `n` places on a canvas.
pub struct Ring {
    pub n: u64,
    pub centre: Point,
    pub radius: f64,
}

/// So many hops of one step, backwards if negative.
pub struct Leg {
    pub step: u64,
    pub hops: i64,
    pub colour: &'static str,
}

impl Ring {
    /// The point so many whole turns clockwise from the top, at that distance from the centre.
    pub fn at_turn(&self, turn: f64, radius: f64) -> Point {
        let (sin, cos) = (TAU * turn).sin_cos();
        (self.centre.0 + radius * sin, self.centre.1 - radius * cos)
    }

    fn at(&self, place: u64, radius: f64) -> Point {
        self.at_turn(place as f64 / self.n as f64, radius)
    }

    fn dot_radius(&self) -> f64 {
        if self.n > MAX_PLACES { 0.0 } else { (1.7 * self.radius / self.n as f64).clamp(3.0, 11.0) }
    }

    /// A curve between two places that bows towards the centre and stops short of their dots.
    pub fn chord(&self, from: u64, to: u64) -> Vec<Point> {
        let a = self.at(from, self.radius);
        let b = self.at(to, self.radius);
        let length = (a.0 - b.0).hypot(a.1 - b.1);
        let pull = if length < 0.3 * self.radius { 0.0 } else { 0.22 };
        let middle = ((a.0 + b.0) / 2.0, (a.1 + b.1) / 2.0);
        let control = (
            middle.0 + pull * (self.centre.0 - middle.0),
            middle.1 + pull * (self.centre.1 - middle.1),
        );
        self.curve(from, control, to)
    }

    /// A curve between two places that bows towards `control` and stops short of their dots.
    pub fn curve(&self, from: u64, control: Point, to: u64) -> Vec<Point> {
        let a = self.at(from, self.radius);
        let b = self.at(to, self.radius);
        let length = 2.0 * (a.0 - control.0).hypot(a.1 - control.1);
        let gap = (self.dot_radius() / length.max(1.0)).min(0.4);
        let point = |index: i32| {
            let t = gap + (1.0 - 2.0 * gap) * f64::from(index) / f64::from(CURVE_PIECES);
            let blend = |a: f64, control: f64, b: f64| {
                (1.0 - t).powi(2) * a + 2.0 * t * (1.0 - t) * control + t * t * b
            };
            (blend(a.0, control.0, b.0), blend(a.1, control.1, b.1))
        };
        (0..=CURVE_PIECES).map(point).collect()
    }

    /// Marks a place. On a ring too large to show all its places, the mark has a fixed size.
    pub fn dot(&self, canvas: &mut Canvas, place: u64, fill: &str) {
        let radius = if self.n > MAX_PLACES { 5.0 } else { self.dot_radius() };
        canvas.circle(self.at(place, self.radius), radius, fill, GREY);
    }

    /// Numbers as many places as there is room for.
    pub fn number(&self, canvas: &mut Canvas) {
        let every = [1, 2, 5, 10]
            .into_iter()
            .find(|&every| TAU * self.radius * every as f64 / self.n as f64 >= NUMBER_ROOM)
            .unwrap_or(10);
        for place in (0..self.n).step_by(every as usize).filter(|place| place + every / 2 < self.n)
        {
            canvas.text(
                self.at(place, self.radius + self.dot_radius() + 12.0),
                place,
                CAPTION.size(11.0).centred(),
            );
        }
    }

    /// One arrow inside the ring for a run of hops that covers so many places, backwards if
    /// negative. It spirals through one whole lap if there are any. Returns the whole laps.
    fn sweep(&self, canvas: &mut Canvas, from: u64, places: i128, colour: &str) -> u128 {
        let laps = places.unsigned_abs() / u128::from(self.n);
        let rest = places % i128::from(self.n);
        let turns = rest.abs() as f64 / self.n as f64 + laps.min(1) as f64;
        let start = from as f64 / self.n as f64;
        let turns = turns.max(0.01) * places.signum() as f64;
        let point = |index: i32| {
            let done = f64::from(index) / f64::from(SWEEP_PIECES);
            let inset = if laps > 0 { 26.0 + 14.0 * turns.abs() * (1.0 - done) } else { 14.0 };
            self.at_turn(start + turns * done, self.radius - inset)
        };
        canvas.arrow(&(0..=SWEEP_PIECES).map(point).collect::<Vec<_>>(), colour, 2.0);
        laps
    }

    /// Draws the ring with a route on it, and returns a footnote if it had to merge hops.
    pub fn route(&self, canvas: &mut Canvas, from: u64, legs: &[Leg]) -> Option<String> {
        canvas.circle(self.centre, self.radius, "none", FAINT);
        let mut place = from;
        let mut laps = None;
        let mut visited = Vec::new();
        for leg in legs.iter().filter(|leg| leg.hops != 0) {
            let hops = leg.hops.unsigned_abs();
            let sign = leg.hops.signum();
            let after = |hops: u64| place_after(self.n, place, leg.step, sign * hops as i64);
            // A step of more than half the ring looks like a step back.
            let stride = i128::from((leg.step + self.n / 2) % self.n) - i128::from(self.n / 2);
            let hop_pixels = stride.abs() as f64 / self.n as f64 * TAU * self.radius;
            if hops > MAX_HOPS || hop_pixels < SHORTEST_ARROW {
                let swept = self.sweep(canvas, place, stride * i128::from(leg.hops), leg.colour);
                *laps.get_or_insert(0) += swept;
            } else {
                for hop in 0..hops {
                    canvas.arrow(&self.chord(after(hop), after(hop + 1)), leg.colour, 2.0);
                }
            }
            visited.extend((1..=hops.min(MAX_PLACES)).map(after));
            place = after(hops);
        }
        if self.n <= MAX_PLACES {
            for each in 0..self.n {
                let fill = if visited.contains(&each) { PALE_ORANGE } else { PAPER };
                self.dot(canvas, each, fill);
            }
            self.number(canvas);
        }
        self.flag(canvas, from, place);
        let merged =
            "The ring runs clockwise from 0 at the top. An arrow inside it merges a run of hops";
        laps.map(|laps| match laps {
            0 => format!("{merged}."),
            _ => format!("{merged}; the spiral stands for {}.", count(laps, "whole lap")),
        })
    }

    /// Marks the two ends of a route.
    fn flag(&self, canvas: &mut Canvas, from: u64, to: u64) {
        self.dot(canvas, from, GREY);
        self.dot(canvas, to, INK);
        let reach =
            self.radius + if self.n <= MAX_PLACES { self.dot_radius() + 36.0 } else { 22.0 };
        let start = self.at(from, reach);
        let end = self.at(to, reach);
        if from == to {
            canvas.text(start, "start and end", LABEL.bold().centred());
        } else {
            // Two places can be too close for their labels, which then stand one above the other.
            let crowded = (start.0 - end.0).abs() < 50.0 && (start.1 - end.1).abs() < 16.0;
            let outwards = if start.1 < self.centre.1 { -16.0 } else { 16.0 };
            let end = if crowded { (end.0, start.1 + outwards) } else { end };
            canvas.text(start, "start", LABEL.colour(GREY).bold().centred());
            canvas.text(end, "end", LABEL.bold().centred());
        }
    }
}
