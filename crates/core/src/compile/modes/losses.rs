//! What the damping of single masses and the friction of single springs take from each mode.
//!
//! Such losses also mix the modes a little. That is left out, which is right while the modes ring for many swings.

use glam::{DVec3, Vec3};

use crate::compile::network::Network;

/// The decay rate in 1/s that the masses' own damping gives a mode of this shape.
pub(super) fn mass_decay(network: &Network, shape: &[[f32; 3]]) -> f64 {
    let mut rate = 0.0;
    for (mass, damping) in network.dampings.iter().enumerate() {
        if network.is_free(mass) && *damping != DVec3::ZERO {
            let motion = Vec3::from(shape[mass]).as_dvec3();
            rate += damping.dot(motion * motion) / network.inverse_masses[mass];
        }
    }
    rate
}

/// The same for the springs' own friction.
pub(super) fn spring_decay(network: &Network, shape: &[[f32; 3]]) -> f64 {
    let mut rate = 0.0;
    for edge in network.edges.iter().filter(|edge| edge.friction > 0.0) {
        let [from, to] = edge.ends.map(|end| Vec3::from(shape[end]).as_dvec3());
        rate += edge.friction * network.tangent_stiffness(edge).force(to - from).dot(to - from) / 2.0;
    }
    // A squeezed spring can store less than nothing, but its friction cannot feed a mode.
    rate.max(0.0)
}
