//! The one place that knows every kind of source.

use serde::{Deserialize, Serialize};

use super::clavichord::Clavichord;
use super::modal_solid::ModalSolidSource;
use super::packed::Packed;
use super::sample_player::SamplePlayer;
use super::scene::{PlacedSolid, SceneSource};
use super::springs::{MAX_VOICES, SpringSource};
use crate::acoustics::Room;
use crate::program::Program;
use crate::solids::modal::ModalSolid;
use crate::source::Source;

/// Everything needed to build a source, on any thread and at any sample rate.
///
/// Its serialised form passes between threads of one build. It is not a format to store.
#[derive(Clone, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Blueprint {
    /// A compiled patch.
    Patch {
        /// If it has strings, it is played as a clavichord.
        program: Box<Program>,
        /// How many notes can sound at once, from 1 to 16. A clavichord has a string for every key regardless.
        voices: usize,
    },
    /// Solids round a listener.
    Scene(Packed<Vec<PlacedSolid>>),
    /// One solid as its true modes. It is struck as the first object of a scene is.
    ModalSolid(Packed<ModalSolid>),
    /// One channel of sound, which [`Command::Strike`](crate::Command::Strike) plays once.
    Sample {
        /// From -1 to 1.
        samples: Vec<f32>,
        /// How many of them make a second.
        rate: f64,
    },
}

impl Blueprint {
    /// A compiled patch with this many voices.
    pub fn patch(program: Program, voices: usize) -> Self {
        Self::Patch { program: Box::new(program), voices }
    }

    /// These solids, round a listener.
    pub fn scene(solids: Vec<PlacedSolid>) -> Self {
        Self::Scene(Packed::new(&solids, SceneSource::posed_masses(&solids)))
    }

    /// This solid, as its true modes.
    pub fn modal_solid(solid: &ModalSolid) -> Self {
        Self::ModalSolid(Packed::new(solid, solid.vibrations().drawn().len()))
    }

    /// How many masses there are in each pose of a snapshot. Of scenes, only one of a lone object has poses.
    pub fn masses(&self) -> usize {
        match self {
            Self::Patch { program, .. } => program.rest.len(),
            Self::Scene(solids) => solids.posed_masses,
            Self::ModalSolid(solid) => solid.posed_masses,
            Self::Sample { .. } => 0,
        }
    }

    /// How many voices a snapshot has.
    pub fn voices(&self) -> usize {
        match self {
            Self::Patch { voices, .. } => (*voices).clamp(1, MAX_VOICES),
            Self::Scene(_) | Self::ModalSolid(_) | Self::Sample { .. } => 1,
        }
    }

    pub(crate) fn room(&self) -> Option<Room> {
        match self {
            Self::Patch { program, .. } => program.room,
            Self::Scene(_) | Self::ModalSolid(_) | Self::Sample { .. } => None,
        }
    }

    pub(crate) fn channels(&self) -> usize {
        match self {
            Self::Patch { program, .. } => program.channels,
            Self::Scene(_) | Self::ModalSolid(_) | Self::Sample { .. } => 2,
        }
    }
}

/// Builds sources from blueprints.
///
/// A program holds the code of only those sources that its factory can build. So the choice of factory is how the
/// site's first page stays a small download.
#[derive(Clone, Copy)]
pub struct Factory(fn(&Blueprint, f64) -> Box<dyn Source>);

impl Factory {
    /// Builds any blueprint.
    pub const EVERY_SOURCE: Self = Self(any_source);
    /// Plays every patch as plain springs, without the kernel for large and regular ones. It
    /// panics at a blueprint that is not a patch.
    pub const SPRINGS_ONLY: Self = Self(springs);

    pub(crate) fn build(self, blueprint: &Blueprint, sample_rate: f64) -> Box<dyn Source> {
        self.0(blueprint, sample_rate)
    }
}

fn any_source(blueprint: &Blueprint, sample_rate: f64) -> Box<dyn Source> {
    match blueprint {
        Blueprint::Patch { program, .. } => match Clavichord::new(program, sample_rate) {
            Some(clavichord) => Box::new(clavichord),
            None => {
                Box::new(SpringSource::new(program, sample_rate, blueprint.voices()).arranged_for_speed())
            }
        },
        Blueprint::Scene(solids) => Box::new(SceneSource::new(&solids.unpack(), sample_rate)),
        Blueprint::ModalSolid(solid) => Box::new(ModalSolidSource::new(solid.unpack(), sample_rate)),
        Blueprint::Sample { samples, rate } => {
            Box::new(SamplePlayer::new(samples.clone(), rate / sample_rate))
        }
    }
}

fn springs(blueprint: &Blueprint, sample_rate: f64) -> Box<dyn Source> {
    let Blueprint::Patch { program, .. } = blueprint else { panic!("this factory builds only springs") };
    Box::new(SpringSource::new(program, sample_rate, blueprint.voices()))
}
