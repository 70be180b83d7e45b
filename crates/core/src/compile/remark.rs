//! Says why a patch that compiles will make no sound, or not the one its builder meant.

use std::f64::consts::TAU;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::bow_trial::Bows;
use super::network::{Network, PushKind};
use super::pitch::Sounding;
use super::response::Response;
use crate::excerpt::excerpt;
use crate::patch::Patch;
use crate::route::Target;

const AUDIBLE_HZ: Range<f64> = 16.0..19_000.0;

/// Something that a builder should know about a patch that compiles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    /// What is the matter and how to mend it, in whole sentences to show to the builder.
    pub words: String,
    /// Whether a note makes no sound at all. Otherwise the remark is only a warning.
    pub is_silent: bool,
}

pub(super) fn remark(patch: &Patch, network: &Network, sounding: &Sounding, bows: &Bows) -> Option<Remark> {
    let review = Review { patch, network, sounding, components: network.components() };
    let struck = sounding.is_from_exciters.then_some(&sounding.response);
    if let Some(words) = review.cause_of_silence(struck) {
        return Some(Remark { words: words.into(), is_silent: true });
    }
    let words = review.warning(struck?.fundamental * patch.note.ratio).or_else(|| bows.complaint())?;
    Some(Remark { words, is_silent: false })
}

struct Review<'a> {
    patch: &'a Patch,
    network: &'a Network,
    sounding: &'a Sounding<'a>,
    components: Vec<usize>,
}

impl Review<'_> {
    /// Whether springs can carry an exciter's push to this mass.
    fn is_reached(&self, mass: usize) -> bool {
        self.network.pushes.iter().any(|push| self.components[push.mass] == self.components[mass])
    }

    /// The masses of the voice that live microphones listen to. Those on a body listen to what pulls on the bridge.
    fn heard_masses(&self) -> Vec<usize> {
        let mut masses = Vec::new();
        for (mic, &mass) in self.patch.mics.iter().zip(&self.network.mic_masses) {
            if mic.gain != 0.0 && self.network.is_in_body(mass) {
                masses.extend(self.sounding.mics.last().into_iter().flatten().map(|probe| probe.mass));
            } else if mic.gain != 0.0 {
                masses.push(mass);
            }
        }
        masses
    }

    /// `struck` is the response to the exciters, if they bend anything.
    fn cause_of_silence(&self, struck: Option<&Response>) -> Option<&'static str> {
        let Self { patch, network, .. } = self;
        let heard_masses = self.heard_masses();
        let hears_surface = patch.mics.iter().any(|mic| mic.surface && mic.gain != 0.0);
        if patch.mics.is_empty() {
            return Some("No microphone. Add one to a mass, so that its motion can be heard.");
        }
        if heard_masses.is_empty() {
            return Some("The microphone’s gain is zero.");
        }
        if !hears_surface && !heard_masses.iter().any(|&mass| network.is_free(mass)) {
            return Some("The microphone listens to an anchor, which never moves.");
        }
        if patch.exciters.is_empty() {
            return Some("No exciter. Add a mallet, a plectrum or a bow, so that a note can set it moving.");
        }
        let Some(struck) = struck else { return Some(self.why_nothing_bends()) };
        if !hears_surface && !heard_masses.iter().any(|&mass| network.is_free(mass) && self.is_reached(mass))
        {
            return Some("No springs carry the motion from the exciter to the microphone.");
        }
        if !struck.is_heard && network.contacts.is_empty() {
            return Some(
                "The microphone is at right angles to the motion, or its mass stays still. Move it round.",
            );
        }
        if network.pushes.iter().all(|push| matches!(push.kind, PushKind::Bow { pressure: 0.0, .. }))
            && !patch.routes.iter().any(|route| route.to == Target::Pressure)
        {
            return Some("The bow’s pressure is zero.");
        }
        None
    }

    fn why_nothing_bends(&self) -> &'static str {
        let Network { edges, pushes, .. } = self.network;
        let has_spring =
            |mass: usize| edges.iter().any(|edge| edge.stiffness > 0.0 && edge.ends.contains(&mass));
        if pushes.iter().all(|push| push.strength == Some(0.0)) {
            "The exciter’s strength is zero."
        } else if pushes.iter().any(|push| has_spring(push.mass)) {
            "Nothing pushes back against the exciter. Turn it along a spring, or give the springs tension."
        } else {
            "Nothing holds this together: the mass that is struck has no spring."
        }
    }

    /// `fundamental` is in rad/s.
    fn warning(&self, fundamental: f64) -> Option<String> {
        let Self { patch, network, components, .. } = self;
        let is_one_free_body =
            (0..components.len()).all(|mass| network.is_free(mass) && components[mass] == components[0]);
        let is_supported = patch.supported && is_one_free_body;
        if !is_supported
            && let Some(loose) = network.unanchored().into_iter().find(|&mass| self.is_reached(mass))
        {
            let id = &patch.masses[loose].id;
            return Some(format!(
                "No anchor holds \"{}\", so it drifts away when it is played.",
                excerpt(id)
            ));
        }
        let decay_rate = patch.damping + patch.internal_friction * fundamental.powi(2) / 2.0;
        if decay_rate >= fundamental {
            return Some("The damping is so heavy that nothing swings, so there is no pitch to hear.".into());
        }
        if !patch.engine.is_springs() && network.contacts.iter().any(|contact| !contact.is_stepped) {
            let words = "Modes cannot open or close a contact, so nothing will buzz. Step the springs, or mark the contact as stepped.";
            return Some(words.into());
        }
        if patch.engine.is_springs() && patch.bending > 0.0 {
            return Some(
                "Bending acts only on modes, so it is not heard. Play the patch as modes to hear it.".into(),
            );
        }
        let hz = fundamental / TAU;
        if !AUDIBLE_HZ.contains(&hz) {
            let how = if hz < AUDIBLE_HZ.start { "slowly" } else { "fast" };
            let keys = if patch.natural_speed {
                "Tuned to the keyboard, it would sound."
            } else {
                "The keys still sound."
            };
            return Some(format!(
                "At its own speed, as when it is struck or plucked, it swings too {how} to hear. {keys}"
            ));
        }
        None
    }
}
