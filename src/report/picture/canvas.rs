//! The page, its colours, and the marks that every picture is made of.

use svg::node::element::{Circle, Description, Polygon, Polyline, Rectangle, Text, Title};
use svg::{Document, Node};

/// A place in pixels, across and down from the top left corner, or a size.
pub type Point = (f64, f64);

// Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
pub const BLUE: &str = "#0072b2";
pub const VERMILION: &str = "#d55e00";
pub const PALE_BLUE: &str = "#d9edf9";
pub const PALE_ORANGE: &str = "#fbdfb0";
pub const INK: &str = "#1f2328";
pub const GREY: &str = "#59636e";
pub const FAINT: &str = "#d1d9e0";
pub const PAPER: &str = "#ffffff";
pub const STEP_COLOURS: [&str; 6] = [BLUE, VERMILION, "#009e73", "#cc79a7", "#e69f00", GREY];

/// The blank border of a picture, in pixels.
pub const MARGIN: f64 = 24.0;
/// The width of a picture whose text can still be read on a phone of 360 pixels.
pub const NARROW: f64 = 380.0;
/// The height that the title and subtitle take.
pub const HEAD: f64 = 76.0;

// The widths of a digit and of another letter as shares of the font's size, and how much bold adds.
// The reader's font is unknown, so they err on the wide side: text shrinks sooner, and overflows less.
const DIGIT_WIDTH: f64 = 0.64;
const LETTER_WIDTH: f64 = 0.55;
const BOLD_WIDENING: f64 = 1.12;

/// The size, colour, weight and alignment of a text.
#[derive(Clone, Copy)]
pub struct Font {
    size: f64,
    colour: &'static str,
    anchor: &'static str,
    bold: bool,
}

pub const LABEL: Font = Font { size: 13.0, colour: INK, anchor: "start", bold: false };
pub const CAPTION: Font = Font { size: 12.0, colour: GREY, ..LABEL };

impl Font {
    pub fn centred(self) -> Self {
        Font { anchor: "middle", ..self }
    }

    pub fn ending(self) -> Self {
        Font { anchor: "end", ..self }
    }

    pub const fn bold(self) -> Self {
        Font { bold: true, ..self }
    }

    pub const fn colour(self, colour: &'static str) -> Self {
        Font { colour, ..self }
    }

    pub fn size(self, size: f64) -> Self {
        Font { size, ..self }
    }

    /// The font, made smaller if the text would not fit that width even in a wide face.
    pub fn fitting(self, text: &str, width: f64) -> Self {
        self.size(self.size.min(width / self.size(1.0).width(text)))
    }

    /// An estimate of the text's width in pixels.
    pub fn width(self, text: &str) -> f64 {
        let share = |letter: char| if letter.is_ascii_digit() { DIGIT_WIDTH } else { LETTER_WIDTH };
        let regular = text.chars().map(share).sum::<f64>() * self.size;
        if self.bold { regular * BOLD_WIDENING } else { regular }
    }
}

/// An SVG document that is being drawn. Later marks lie on top of earlier ones.
pub struct Canvas {
    document: Document,
    pub width: f64,
    pub height: f64,
}

/// A coordinate with no more digits than a screen shows.
fn short(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

fn path(points: &[Point]) -> String {
    crate::wording::joined(points.iter().map(|&(x, y)| format!("{},{}", short(x), short(y))), " ")
}

impl Canvas {
    /// The picture brings its own paper, so it reads the same on a light and on a dark page.
    pub fn new(width: f64, height: f64, title: &str, subtitle: &str) -> Self {
        let document = Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height)
            .set("role", "img")
            .set("font-family", "Helvetica, Arial, sans-serif")
            .add(Title::new(title))
            .add(Description::new().add(svg::node::Text::new(subtitle)));
        let mut canvas = Canvas { document, width, height };
        canvas.rectangle((0.5, 0.5), (width - 1.0, height - 1.0), PAPER, FAINT);
        let room = width - 2.0 * MARGIN;
        canvas.text((MARGIN, 28.0), title, LABEL.size(18.0).bold().fitting(title, room));
        canvas.text((MARGIN, 52.0), subtitle, LABEL.colour(GREY).fitting(subtitle, room));
        canvas
    }

    pub fn finish(self) -> String {
        format!("{}\n", self.document)
    }

    /// Text whose line is centred on that height. The `svg` crate escapes it.
    pub fn text(&mut self, (x, y): Point, text: impl ToString, font: Font) {
        let mut element = Text::new(text.to_string())
            .set("x", short(x))
            .set("y", short(y + 0.35 * font.size))
            .set("font-size", short(font.size))
            .set("fill", font.colour)
            .set("text-anchor", font.anchor);
        if font.bold {
            element.assign("font-weight", "bold");
        }
        self.document.append(element);
    }

    /// A line of small print at the foot; line 0 is the lowest.
    pub fn footnote(&mut self, line: u32, text: &str) {
        let font = CAPTION.fitting(text, self.width - 2.0 * MARGIN);
        self.text((MARGIN, self.height - 20.0 - 18.0 * f64::from(line)), text, font);
    }

    pub fn rectangle(&mut self, (x, y): Point, (width, height): Point, fill: &str, stroke: &str) {
        let placed = Rectangle::new().set("x", short(x)).set("y", short(y));
        let sized = placed.set("width", short(width)).set("height", short(height));
        self.document.append(sized.set("fill", fill).set("stroke", stroke));
    }

    pub fn circle(&mut self, (x, y): Point, radius: f64, fill: &str, stroke: &str) {
        let circle = Circle::new().set("cx", short(x)).set("cy", short(y)).set("r", short(radius));
        self.document.append(circle.set("fill", fill).set("stroke", stroke));
    }

    pub fn polygon(&mut self, points: &[Point], fill: &str, stroke: &str) {
        self.document.append(
            Polygon::new().set("points", path(points)).set("fill", fill).set("stroke", stroke),
        );
    }

    pub fn line(&mut self, points: &[Point], colour: &str, width: f64) {
        let line = Polyline::new().set("points", path(points)).set("fill", "none");
        self.document.append(line.set("stroke", colour).set("stroke-width", width));
    }

    /// A line with a head at its last point.
    pub fn arrow(&mut self, points: &[Point], colour: &str, width: f64) {
        let [.., before, tip] = *points else { return };
        let (sin, cos) = (tip.1 - before.1).atan2(tip.0 - before.0).sin_cos();
        let size = 4.0 + 2.0 * width;
        let behind =
            |side: f64| (tip.0 - size * (cos + side * sin), tip.1 - size * (sin - side * cos));
        let clear_of_head = |point: &Point| (point.0 - tip.0).hypot(point.1 - tip.1) > size;
        let last = points.iter().rposition(clear_of_head).unwrap_or(0);
        self.line(&[&points[..=last], &[behind(0.0)]].concat(), colour, width);
        self.polygon(&[tip, behind(0.45), behind(-0.45)], colour, "none");
    }

    /// A row of coloured keys with their meanings.
    pub fn legend(&mut self, (mut x, y): Point, entries: &[(&str, &str)]) {
        for &(colour, meaning) in entries {
            self.rectangle((x, y - 5.0), (16.0, 10.0), colour, "none");
            self.text((x + 22.0, y), meaning, CAPTION.colour(INK));
            x += 44.0 + CAPTION.width(meaning);
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_stays_text() {
        let hostile = "<script>&\"</text>";
        let picture = super::Canvas::new(300.0, 100.0, hostile, hostile).finish();
        let document = roxmltree::Document::parse(&picture).unwrap();
        assert!(document.descendants().all(|node| !node.has_tag_name("script")));
        let texts = document.descendants().filter(|node| node.is_text());
        assert_eq!(texts.filter(|node| node.text().unwrap().trim() == hostile).count(), 4);
    }
}
