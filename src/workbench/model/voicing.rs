//! A musician's sliders. Each is another way to read and set some of the patch's physical values.

use glam::DVec3;
use sproing_core::analysis::played_masses;
use sproing_core::builders::ReadyBody;
use sproing_core::{Exciter, Patch, Room};

use super::body::add_ready_body;
use super::draft::Draft;
use super::edit_error::EditError;
use super::note_mode::NoteMode;
use super::position::position_of;
use crate::format;

const STEPS: usize = 100;
/// Each of these is the value at the two ends of a slider, which goes between them by equal ratios.
const DECAY_SECONDS: [f64; 2] = [0.1, 100.0];
const RELEASE_SECONDS: [f64; 2] = [0.02, 20.0];
/// The partial at which friction takes as much as damping does. Those above it die sooner and sooner.
const BRIGHT_PARTIAL: [f64; 2] = [0.1, 100.0];
/// In 1/s, from a box that is stuffed with cloth to one that booms.
const BODY_DAMPING: [f64; 2] = [600.0, 6.0];
/// Masses are at one place along the instrument if they are within this share of its length.
const SAME_PLACE: f64 = 0.004;

#[derive(Clone, Copy, PartialEq)]
pub enum Knob {
    Decay,
    Brightness,
    Position,
    Hardness,
    Release,
    Body,
    Room,
}

/// Where a knob stands.
#[derive(Clone, PartialEq)]
pub struct Setting {
    pub step: usize,
    pub last_step: usize,
    pub words: String,
}

impl Setting {
    fn new(share: f64, words: String) -> Self {
        Self { step: (share.clamp(0.0, 1.0) * STEPS as f64).round() as usize, last_step: STEPS, words }
    }

    fn percent(share: f64) -> Self {
        Self::new(share, percent(share))
    }

    fn seconds(seconds: f64, ends: [f64; 2]) -> Self {
        let decimals = if seconds < 1.0 { 2 } else { u32::from(seconds < 20.0) };
        let words = if seconds < 1e4 { format::amount(seconds, decimals, "s") } else { "endless".into() };
        Self::new(share_of(seconds, ends), words)
    }
}

fn percent(share: f64) -> String {
    format!("{}%", format::number(100.0 * share.clamp(0.0, 1.0), 0))
}

fn share_of(value: f64, [from, to]: [f64; 2]) -> f64 {
    (value / from).ln() / (to / from).ln()
}

fn value_at(share: f64, [from, to]: [f64; 2]) -> f64 {
    from * (to / from).powf(share)
}

impl Knob {
    pub const ALL: [Self; 7] = [
        Self::Decay,
        Self::Brightness,
        Self::Position,
        Self::Hardness,
        Self::Release,
        Self::Body,
        Self::Room,
    ];

    /// Its name, and a line of help.
    pub fn describe(self) -> (&'static str, &'static str) {
        match self {
            Self::Decay => ("Decay", "How long middle C rings, unless a body drains it sooner"),
            Self::Brightness => ("Brightness", "How long the overtones last, beside the note"),
            Self::Position => ("Position", "Where it is struck, plucked or bowed"),
            Self::Hardness => ("Hardness", "How sudden the blow is, or how hard the bow presses"),
            Self::Release => ("Release", "How long a note lasts after its key is up"),
            Self::Body => ("Body", "How freely the body rings. If there is none, this adds a guitar’s."),
            Self::Room => ("Room", "How loud the echoes are"),
        }
    }

    /// `None` if it has nothing to act on.
    pub fn read(self, patch: &Patch, mode: Option<NoteMode>) -> Option<Setting> {
        let is_soundboard = matches!(patch.exciters[..], [Exciter::Strings(_)]);
        Some(match self {
            Self::Room => Setting::percent(patch.room.map_or(0.0, |room| room.amount)),
            _ if is_soundboard => return None,
            Self::Decay => {
                Setting::seconds(mode?.seconds_at_unit_rate(patch) / mode?.shared_rate(patch), DECAY_SECONDS)
            }
            Self::Brightness => {
                let friction = mode?.friction_rate(patch);
                Setting::percent(if friction > 0.0 {
                    share_of((patch.damping / friction).sqrt(), BRIGHT_PARTIAL)
                } else {
                    1.0
                })
            }
            Self::Position => {
                let places = Places::of(patch)?;
                let step = places.step_of(position_of(patch, patch.exciters.first()?.aim().0));
                Setting { step, last_step: places.shares.len() - 1, words: percent(places.shares[step]) }
            }
            Self::Hardness => Setting::percent(*hardness_of(&mut patch.exciters.first()?.clone())?),
            Self::Release => match patch.release {
                Some(seconds) => Setting::seconds(seconds, RELEASE_SECONDS),
                None => Setting::new(1.0, "endless".into()),
            },
            Self::Body => match &patch.body {
                Some(body) => Setting::percent(share_of(body.damping, BODY_DAMPING)),
                None => Setting::new(0.0, "none".into()),
            },
        })
    }

    pub fn set(self, draft: &mut Draft, mode: Option<NoteMode>, step: usize) -> Result<(), EditError> {
        let share = step as f64 / STEPS as f64;
        if self == Self::Body && draft.patch.body.is_none() && step > 0 {
            add_ready_body(draft, ReadyBody::Guitar)?;
        }
        let patch = draft.patch_mut();
        match (self, mode) {
            (Self::Decay, Some(mode)) => set_decay(patch, mode, value_at(share, DECAY_SECONDS)),
            (Self::Brightness, Some(mode)) => {
                let rate = mode.shared_rate(patch).max(mode.seconds_at_unit_rate(patch) / DECAY_SECONDS[1]);
                let friction = rate / (1.0 + value_at(share, BRIGHT_PARTIAL).powi(2));
                patch.damping = rate - friction;
                patch.internal_friction = 2.0 * friction / mode.frequency.powi(2);
            }
            (Self::Decay | Self::Brightness, None) => {}
            (Self::Position, _) => move_exciters(patch, step),
            (Self::Hardness, _) => {
                for hardness in patch.exciters.iter_mut().filter_map(hardness_of) {
                    *hardness = share;
                }
            }
            (Self::Release, _) => patch.release = (step < STEPS).then(|| value_at(share, RELEASE_SECONDS)),
            (Self::Body, _) => {
                if let Some(body) = &mut patch.body {
                    body.damping = value_at(share, BODY_DAMPING);
                }
            }
            (Self::Room, _) => patch.room.get_or_insert(Room::new(0.0)).amount = share,
        }
        Ok(())
    }
}

fn hardness_of(exciter: &mut Exciter) -> Option<&mut f64> {
    match exciter {
        Exciter::Mallet(mallet) => Some(&mut mallet.hardness),
        Exciter::Plectrum(plectrum) => Some(&mut plectrum.hardness),
        Exciter::Hammer(hammer) => Some(&mut hammer.hardness),
        Exciter::Bow(bow) => Some(&mut bow.pressure),
        _ => None,
    }
}

/// Scales every loss of what is played alike, so that the sound keeps its colour.
fn set_decay(patch: &mut Patch, mode: NoteMode, seconds: f64) {
    let wanted_rate = mode.seconds_at_unit_rate(patch) / seconds;
    if mode.shared_rate(patch) == 0.0 {
        patch.damping = wanted_rate;
        return;
    }
    let factor = wanted_rate / mode.shared_rate(patch);
    patch.damping *= factor;
    patch.internal_friction *= factor;
    let is_played = played_masses(patch);
    for (mass, _) in patch.masses.iter_mut().zip(is_played).filter(|(_, is_played)| *is_played) {
        mass.damping = mass.damping.map(|damping| damping * factor);
    }
    for spring in &mut patch.springs {
        spring.friction *= factor;
    }
}

/// The places along an instrument's length at which it has masses to strike.
struct Places {
    /// Masses that are free, and played.
    masses: Vec<usize>,
    axis: usize,
    start: f64,
    length: f64,
    /// Rising shares of the length.
    shares: Vec<f64>,
}

impl Places {
    /// `None` unless there are two or more.
    fn of(patch: &Patch) -> Option<Self> {
        let is_played = played_masses(patch);
        let played = || (0..patch.masses.len()).filter(|&mass| is_played[mass]);
        let position = |mass: usize| DVec3::from(patch.masses[mass].position);
        let low = played().map(position).reduce(DVec3::min)?;
        let size = played().map(position).reduce(DVec3::max)? - low;
        let axis = size.max_position();
        let masses: Vec<usize> = played().filter(|&mass| !patch.masses[mass].fixed).collect();
        let mut shares: Vec<f64> =
            masses.iter().map(|&mass| (position(mass)[axis] - low[axis]) / size[axis]).collect();
        shares.sort_by(f64::total_cmp);
        shares.dedup_by(|later, earlier| *later - *earlier < SAME_PLACE);
        (shares.len() > 1).then(|| Self { masses, axis, start: low[axis], length: size[axis], shares })
    }

    fn step_of(&self, position: DVec3) -> usize {
        let share = (position[self.axis] - self.start) / self.length;
        self.shares.partition_point(|&other| other <= share).saturating_sub(1)
    }
}

/// Moves the first exciter to a place, and any others by as many places.
fn move_exciters(patch: &mut Patch, step: usize) {
    let Some(places) = Places::of(patch) else { return };
    let starts: Vec<DVec3> =
        patch.exciters.iter().map(|exciter| position_of(patch, exciter.aim().0)).collect();
    for (exciter, start) in patch.exciters.iter_mut().zip(&starts) {
        let wanted = (places.step_of(*start) + step).saturating_sub(places.step_of(starts[0]));
        let masses = places.masses.iter().map(|&mass| &patch.masses[mass]);
        let there =
            masses.filter(|mass| places.step_of(mass.position.into()) == wanted.min(places.shares.len() - 1));
        let nearest = there
            .min_by(|a, b| start.distance(a.position.into()).total_cmp(&start.distance(b.position.into())));
        if let Some(mass) = nearest {
            exciter.aim_mut().0.clone_from(&mass.id);
        }
    }
}
