//! Says why a patch that compiles will make no sound, or not the one its builder meant.

use std::f64::consts::TAU;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::bow_trial::Bows;
use super::error::Cause;
use super::network::{Network, PushKind};
use super::pitch::Sounding;
use super::response::Response;
use super::shortcuts::is_unstable;
use crate::excerpt::excerpt;
use crate::patch::Patch;
use crate::route::Target;

const AUDIBLE_HZ: Range<f64> = 16.0..19_000.0;
/// If this share of a blow's energy bends no spring, the masses drift far enough to change the pitch.
const SLACK_SHARE: f64 = 0.005;

/// Something that a builder should know about a patch that compiles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    /// What is the matter and how to mend it, in whole sentences to show to the builder.
    pub words: String,
    /// Whether a note makes no sound at all. Otherwise the remark is only a warning.
    pub is_silent: bool,
    /// Whether what it makes has the key's pitch.
    pub is_pitched: bool,
    /// A change that [`mend`](crate::mending::mend) can make to cure it.
    pub mend: Option<Mend>,
}

/// A cure for what a [`Remark`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Mend {
    /// Adds a mallet or a microphone, whichever is missing.
    Equip,
    /// Ties loose ends to anchors, and gives slack springs tension.
    Tauten,
    /// Sets the exciters and microphones where the lowest mode swings, and facing the way that it does.
    Aim,
    /// Turns the microphones up or down to the level of the presets.
    Level,
    /// Gives it a decay of about three seconds.
    Undamp,
    /// Has the keys set its pitch.
    TuneToKeys,
    /// Swaps each bow for a plectrum.
    Pluck,
}

impl Mend {
    /// What a button for it says.
    pub fn label(self) -> &'static str {
        match self {
            Self::Equip => "Add it for me",
            Self::Tauten => "Pull it taut",
            Self::Aim => "Aim them for me",
            Self::Level => "Set the level",
            Self::Undamp => "Let it ring",
            Self::TuneToKeys => "Tune it to the keys",
            Self::Pluck => "Pluck it instead",
        }
    }
}

impl Remark {
    pub(crate) fn warning(words: impl Into<String>, mend: impl Into<Option<Mend>>) -> Self {
        Self { words: words.into(), is_silent: false, is_pitched: true, mend: mend.into() }
    }

    pub(crate) fn unpitched(words: impl Into<String>, mend: impl Into<Option<Mend>>) -> Self {
        Self { is_pitched: false, ..Self::warning(words, mend) }
    }

    fn silent(words: &str, mend: impl Into<Option<Mend>>) -> Self {
        Self { is_silent: true, ..Self::unpitched(words, mend) }
    }
}

pub(super) fn remark(patch: &Patch, network: &Network, sounding: &Sounding, bows: &Bows) -> Option<Remark> {
    let review = Review { patch, network, sounding, components: network.components() };
    let struck = sounding.is_from_exciters.then_some(&sounding.response);
    let complaint = || bows.complaint().map(|words| Remark::warning(words, Mend::Pluck));
    review.cause_of_silence(struck).or_else(|| review.warning(struck?)).or_else(complaint)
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
    fn cause_of_silence(&self, struck: Option<&Response>) -> Option<Remark> {
        let Self { patch, network, .. } = self;
        let heard_masses = self.heard_masses();
        let hears_surface = patch.mics.iter().any(|mic| mic.surface && mic.gain != 0.0);
        if patch.mics.is_empty() {
            let words = "No microphone. Add one to a mass, so that its motion can be heard.";
            return Some(Remark::silent(words, Mend::Equip));
        }
        if heard_masses.is_empty() {
            return Some(Remark::silent("The microphone’s gain is zero.", Mend::Level));
        }
        if !hears_surface && !heard_masses.iter().any(|&mass| network.is_free(mass)) {
            return Some(Remark::silent(
                "The microphone listens to an anchor, which never moves.",
                Mend::Aim,
            ));
        }
        if patch.exciters.is_empty() {
            let words = "No exciter. Add a mallet, a plectrum or a bow, so that a note can set it moving.";
            return Some(Remark::silent(words, Mend::Equip));
        }
        let Some(struck) = struck else { return Some(self.why_nothing_bends()) };
        if !hears_surface && !heard_masses.iter().any(|&mass| network.is_free(mass) && self.is_reached(mass))
        {
            let words = "No springs carry the motion from the exciter to the microphone.";
            return Some(Remark::silent(words, Mend::Aim));
        }
        if !struck.is_heard && network.contacts.is_empty() {
            let words =
                "The microphone is at right angles to the motion, or its mass stays still. Move it round.";
            return Some(Remark::silent(words, Mend::Aim));
        }
        if network.pushes.iter().all(|push| matches!(push.kind, PushKind::Bow { pressure: 0.0, .. }))
            && !patch.routes.iter().any(|route| route.to == Target::Pressure)
        {
            return Some(Remark::silent("The bow’s pressure is zero.", None));
        }
        None
    }

    fn why_nothing_bends(&self) -> Remark {
        let Network { edges, pushes, .. } = self.network;
        let has_spring =
            |mass: usize| edges.iter().any(|edge| edge.stiffness > 0.0 && edge.ends.contains(&mass));
        if pushes.iter().all(|push| push.strength == Some(0.0)) {
            Remark::silent("The exciter’s strength is zero.", None)
        } else if pushes.iter().any(|push| has_spring(push.mass)) {
            let words = "Nothing pushes back against the exciter. Turn it along a spring, or give the springs tension.";
            Remark::silent(words, Mend::Tauten)
        } else {
            Remark::silent(
                "Nothing holds this together: the mass that is struck has no spring.",
                Mend::Tauten,
            )
        }
    }

    fn warning(&self, struck: &Response) -> Option<Remark> {
        let Self { patch, network, components, .. } = self;
        let fundamental = struck.fundamental * patch.note.ratio;
        if is_unstable(network) {
            return Some(Remark::warning(format!("{}.", Cause::Unstable), Mend::Tauten));
        }
        let is_one_free_body =
            (0..components.len()).all(|mass| network.is_free(mass) && components[mass] == components[0]);
        let is_supported = patch.supported && is_one_free_body;
        if !is_supported
            && let Some(loose) = network.unanchored().into_iter().find(|&mass| self.is_reached(mass))
        {
            let id = excerpt(&patch.masses[loose].id);
            let words = format!("No anchor holds \"{id}\", so it drifts away when it is played.");
            return Some(Remark::warning(words, Mend::Tauten));
        }
        if !is_supported && patch.engine.is_springs() && struck.free_share > SLACK_SHARE {
            let words =
                "The springs are slack, so the masses flop about instead of swinging. They need tension.";
            return Some(Remark::unpitched(words, Mend::Tauten));
        }
        let decay_rate = patch.damping + patch.internal_friction * fundamental.powi(2) / 2.0;
        if decay_rate >= fundamental {
            let words = "The damping is so heavy that nothing swings, so there is no pitch to hear.";
            return Some(Remark::unpitched(words, Mend::Undamp));
        }
        if !patch.engine.is_springs() && network.contacts.iter().any(|contact| !contact.is_stepped) {
            let words = "Modes cannot open or close a contact, so nothing will buzz. Step the springs, or mark the contact as stepped.";
            return Some(Remark::warning(words, None));
        }
        if patch.engine.is_springs() && patch.bending > 0.0 {
            let words = "Bending acts only on modes, so it is not heard. Play the patch as modes to hear it.";
            return Some(Remark::warning(words, None));
        }
        let hz = fundamental / TAU;
        if AUDIBLE_HZ.contains(&hz) {
            return None;
        }
        let how = if hz < AUDIBLE_HZ.start { "slowly" } else { "fast" };
        let words =
            format!("At its own speed, as when it is struck or plucked, it swings too {how} to hear.");
        Some(if patch.natural_speed {
            Remark::unpitched(words + " Tuned to the keyboard, it would sound.", Mend::TuneToKeys)
        } else {
            Remark::warning(words + " The keys still sound.", None)
        })
    }
}
