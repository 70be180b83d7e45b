//! One file per lesson: its patch, its controls and its picture. The prose is in `www/lessons/part_one`.

mod damping;
mod energy;
mod framing;
mod hardness_noise;
mod height_trace;
mod instrument_figure;
mod mallet;
mod microphone;
mod net_force;
mod nonlinearity;
mod patches;
mod sound;
mod spring;
mod stereo;
mod stiffness_mass;
mod swing_timer;
mod synth;
#[cfg(test)]
mod tests;
mod time_dilation;
mod two_dimensions;
mod two_masses;
mod voice_panel;

use crate::diagram::single_patch::{NewPatchLesson, PatchLesson};

/// Each lesson's id, which is its address and the name of its Markdown file.
pub const ALL: &[(&str, NewPatchLesson)] = &[
    ("spring", new::<spring::OneSpring>),
    ("sound", new::<sound::Sound>),
    ("damping", new::<damping::Damping>),
    ("stiffness-mass", new::<stiffness_mass::StiffnessMass>),
    ("two-masses", new::<two_masses::TwoMasses>),
    ("two-dimensions", new::<two_dimensions::TwoDimensions>),
    ("net-force", new::<net_force::NetForce>),
    ("microphone", new::<microphone::Microphone>),
    ("mallet", new::<mallet::OneMallet>),
    ("hardness-noise", new::<hardness_noise::HardnessNoise>),
    ("time-dilation", new::<time_dilation::TimeDilation>),
    ("synth", new::<synth::Synth>),
    ("nonlinearity", new::<nonlinearity::Nonlinearity>),
    ("stereo", new::<stereo::Stereo>),
];

fn new<L: PatchLesson + Default + 'static>() -> Box<dyn PatchLesson> {
    Box::new(L::default())
}
