//! Times the room on this device, with level of detail and without.

use sproing_core::Command;
use sproing_core::source::SceneCommand;

use super::model::{Listener, OBJECTS, blow};
use crate::audio::CostMeter;

/// The objects all ring for at least so many blocks after a blow.
const RINGING_BLOCKS: usize = 100;

/// Shares of real time, when every object rings.
#[derive(Clone, Copy)]
pub struct Costs {
    pub with_detail: f64,
    pub without_detail: f64,
}

impl Costs {
    /// `scene` is a second copy of the room, which nobody hears.
    pub fn measure(scene: &mut CostMeter, listener: Listener, before: Option<Self>) -> Self {
        let mut time = |has_detail: bool, tries: usize| {
            let mut commands = vec![listener.command(), Command::Scene(SceneCommand::Detail(has_detail))];
            commands.extend((0..OBJECTS.len()).map(|object| blow(object, 1.0)));
            scene.measure(&commands, RINGING_BLOCKS, tries)
        };
        let with_detail = time(true, 12);
        // Without it the cost is the same wherever the listener stands, so earlier tries still count.
        let without_detail = time(false, 5).min(before.map_or(f64::INFINITY, |costs| costs.without_detail));
        Self { with_detail, without_detail }
    }
}
