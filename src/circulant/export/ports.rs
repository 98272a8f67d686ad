//! How a router's ports are numbered, in the Verilog module and in the list of cables.

use std::collections::HashSet;

use crate::circulant::Circulant;

/// A step that adds links, and its ports. Port 0 is the node's terminal.
pub(super) struct StepPorts {
    /// The step's place among the network's steps.
    pub column: usize,
    /// The step modulo `n`.
    pub step: u64,
    /// The port that leads to the node one step on.
    pub forwards: u64,
    /// The port at which that link arrives. It is `forwards` again if the step has one port only:
    /// in a directed network, and for the step n/2.
    pub backwards: u64,
}

/// Ports count from 1 in the order of the steps, and forwards before backwards.
pub(super) fn step_ports(network: &Circulant) -> Vec<StepPorts> {
    let n = network.n();
    let mut offsets = HashSet::new();
    let mut ports = Vec::new();
    for (column, step) in network.steps().iter().map(|step| step % n).enumerate() {
        if step == 0 || offsets.contains(&step) {
            continue;
        }
        offsets.insert(step);
        let forwards = offsets.len() as u64;
        if !network.is_directed() {
            offsets.insert(n - step);
        }
        let backwards = offsets.len() as u64;
        ports.push(StepPorts { column, step, forwards, backwards });
    }
    ports
}
