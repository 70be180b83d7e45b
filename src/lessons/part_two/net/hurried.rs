//! The hanging net swings about once a second, which nobody can hear. What is heard is a copy whose time runs faster.

use sproing_core::{Mallet, Method, Mic, Patch};

use super::hanging::Hanging;

pub const TIMES_FASTER: f64 = 200.0;
/// With the net's own damping, the copy's sound would be over in a thirtieth of a second.
const DAMPING: f64 = 3.0;

/// The copy has the springs that are left, and is struck where the reader has let go.
pub fn copy_of(hanging: &Hanging, struck: usize) -> Patch {
    let is_held_up = held_up(hanging);
    let mut patch = hanging.patch.clone();
    let id = patch.masses[struck].id.clone();
    let mut ties = hanging.bodies.ties.iter();
    patch.springs.retain(|_| ties.next().is_some_and(|tie| is_held_up[tie.ends[0]]));
    let [x, y, z] = patch.masses[struck].position;
    let mut masses = is_held_up.iter();
    patch.masses.retain(|_| masses.next() == Some(&true));

    for spring in &mut patch.springs {
        spring.stiffness *= TIMES_FASTER.powi(2);
    }
    patch.gravity = patch.gravity.map(|gravity| gravity.map(|part| part * TIMES_FASTER.powi(2)));
    patch.damping = DAMPING;
    patch.internal_friction = 2e-7;
    patch.engine = Method::Modes;
    let mut mallet = Mallet::new(&id, [0.6, 0.8, 0.0]);
    mallet.hardness = 0.9;
    patch.exciters = vec![mallet.into()];
    patch.mics = vec![Mic::new(&id, [x + 0.3, y + 0.4, z])];
    patch
}

/// Which masses are still joined to a hook.
fn held_up(hanging: &Hanging) -> Vec<bool> {
    let mut is_held_up: Vec<bool> = hanging.patch.masses.iter().map(|mass| mass.fixed).collect();
    let ties = &hanging.bodies.ties;
    while let Some(tie) = ties.iter().find(|tie| is_held_up[tie.ends[0]] != is_held_up[tie.ends[1]]) {
        for end in tie.ends {
            is_held_up[end] = true;
        }
    }
    is_held_up
}
