mod address;
mod cutaway;
mod maps;

use std::sync::atomic::{AtomicBool, Ordering};

use glam::Vec2;
use leptos::prelude::window;
use sproing_core::host::clavichord::{Soundboard, board_mode, move_bridge};
use sproing_core::{Command, Patch, Program};
use sproing_jobs::{Job, Reply};

use self::address::{CENTIMETRES, TENTHS};
use self::maps::{Map, places};
use super::rigs::reading;
use crate::diagram::exhibit::{Action, Control, Exhibit, Plan, Rig, Shown};
use crate::diagram::{Ink, Model, Pen, Rect};
use crate::format;

const KEY: usize = 0;
const BRIDGE: usize = 1;
const A3: u8 = 57;
/// The diagram plays on a channel of its own, so that it never lifts one of the reader's keys.
const CHANNEL: u8 = 15;
const AUDITION_SECONDS: f64 = 1.3;
const COMPARE: &str = "Compare bridge positions";
const MODES: usize = 12;

/// So that Reset leads to the usual board, and not to the link's.
static HAS_READ_ADDRESS: AtomicBool = AtomicBool::new(false);

pub struct Clavichord {
    board: Soundboard,
    /// The board that is playing, and the mass at each place on its top, row by row.
    built: Option<(Soundboard, Vec<usize>)>,
    mode: usize,
    /// The level and the sustain at each place that has been tried, while they are shown.
    trials: Option<Vec<[f32; 2]>>,
    /// The note that the diagram holds, and for how much longer.
    held: Option<(u8, f64)>,
    /// Whether the board in hand is to be heard once it is built.
    auditions: bool,
    /// Where a hand took hold of the key, and where it is now.
    hand: Option<[Vec2; 2]>,
    maps: [Map; 2],
    tapped: Option<Vec2>,
    key_depth: f32,
    widest: f32,
}

impl Default for Clavichord {
    fn default() -> Self {
        let (built, trials, held, auditions, hand, maps, tapped, key_depth, widest) = Default::default();
        Self {
            board: Soundboard::USUAL,
            mode: 1,
            built,
            trials,
            held,
            auditions,
            hand,
            maps,
            tapped,
            key_depth,
            widest,
        }
    }
}

fn index([along, across]: [u8; 2]) -> usize {
    usize::from(across) * usize::from(Soundboard::CUBES[0] + 1) + usize::from(along)
}

impl Clavichord {
    fn press(&mut self, note: u8, seconds: f64, rig: &Rig) {
        self.lift(rig);
        self.held = Some((note, seconds));
        rig.send(Command::NoteOn { channel: CHANNEL, note, velocity: 0.8 });
    }

    fn lift(&mut self, rig: &Rig) {
        self.held
            .take()
            .into_iter()
            .for_each(|(note, _)| rig.send(Command::NoteOff { channel: CHANNEL, note }));
    }

    fn latest_note(rig: &Rig) -> u8 {
        rig.model
            .as_ref()
            .and_then(|model| model.snapshot.voices[0].note)
            .filter(|_| rig.is_moving())
            .unwrap_or(A3)
    }

    /// A new engine strikes again whatever keys are down, so a note is played only if none is.
    fn load(&mut self, board: Soundboard, mut program: Program, rig: &mut Rig) {
        let (patch, [along, across]) = (board.patch(), Soundboard::CUBES);
        let find = |place| patch.masses.iter().position(|mass| mass.id == Soundboard::id(place)).unwrap_or(0);
        let top: Vec<usize> =
            (0..=across).flat_map(|row| (0..=along).map(move |column| [column, row])).map(find).collect();
        move_bridge(&mut program, top[index(board.bridge)]);
        let is_held =
            rig.is_moving() && rig.model.as_ref().is_some_and(|model| model.snapshot.voices[0].held);
        rig.load_compiled(patch, program);
        self.built = Some((board, top));
        match &mut self.held {
            Some((_, left)) => *left = left.max(AUDITION_SECONDS),
            None if self.auditions && !is_held => self.press(A3, AUDITION_SECONDS, rig),
            None => {}
        }
    }

    fn move_bridge(&mut self, place: [u8; 2], rig: &mut Rig) {
        (self.board.bridge, self.auditions) = (place, true);
        if let (Some((built, _)), Some(model)) = (&self.built, &rig.model) {
            self.load(Soundboard { bridge: place, ..*built }, model.program.clone(), rig);
        }
    }

    /// Returns the bridge's handle.
    fn draw_bench(&mut self, pen: &Pen, rect: Rect, model: &Model, top: &[usize]) -> Vec2 {
        let (panes, board) = (rect.grid(2, 1), self.board);
        let mut columns: Vec<(String, [Ink; 2], Vec<f32>)> = Vec::new();
        if let Some(trials) = &self.trials {
            let here = places().position(|place| place == board.bridge).and_then(|place| trials.get(place));
            for (part, name, ink, decimals, unit) in
                [(0, "Loudness", Ink::Force, 0, "dB"), (1, "Sustain", Ink::Wave, 1, "s")]
            {
                let values = || trials.iter().map(|trial| trial[part]);
                let (least, most) = (values().fold(f32::MAX, f32::min), values().fold(f32::MIN, f32::max));
                let title = match here.filter(|_| trials.len() == places().count()) {
                    Some(trial) => format!("{name}: {}", format::amount(trial[part], decimals, unit)),
                    None => format!("{name}: {}% done", 100 * trials.len() / places().count()),
                };
                columns.push((
                    title,
                    [ink; 2],
                    values().map(|value| 0.04 + 0.96 * ((value - least) / (most - least)).powi(2)).collect(),
                ));
            }
        } else {
            let (hz, lifts) = board_mode(&model.program, self.mode - 1).unwrap_or_default();
            let shape: Vec<f32> =
                places().map(|place| lifts.get(top[index(place)]).copied().unwrap_or(0.0)).collect();
            let swing = |place| {
                let lifts = || model.displacements(0, top[index(place)]).map(|moved| moved.y);
                if model.is_blurred(0) {
                    lifts().fold(f32::MIN, f32::max) - lifts().fold(f32::MAX, f32::min)
                } else {
                    lifts().sum()
                }
            };
            let peak = shape
                .iter()
                .fold(0.0, |most, lift| if lift.abs() > f32::abs(most) + 1e-3 { *lift } else { most });
            let title = format!("Mode {}: {}", self.mode, format::hertz(hz));
            columns.push((
                title,
                [Ink::Wave, Ink::OtherWave],
                shape.iter().map(|lift| lift / peak).collect(),
            ));
            // A blur shrinks more slowly than its swing, so that its shape can be seen.
            let now =
                if model.is_blurred(0) { places().map(swing).fold(1e-12, f32::max) } else { self.widest };
            let full = (1.5 * self.widest * now).sqrt();
            columns.push((
                "Moving now".into(),
                [Ink::Loss, Ink::Spring],
                places().map(|place| swing(place) / full).collect(),
            ));
        }
        for ((title, inks, values), (map, rect)) in columns.into_iter().zip(self.maps.iter_mut().zip(panes)) {
            *map = Map::frame(pen, rect, &title, inks[0], board);
            if self.trials.is_some() {
                places()
                    .zip(&values)
                    .filter(|(_, value)| **value > 0.999)
                    .for_each(|(place, _)| map.circle(pen, place));
            }
            map.fill(pen, values.into_iter(), inks, board.bridge);
        }
        self.maps[0].point(board.bridge)
    }
}

impl Exhibit for Clavichord {
    fn plan(&self) -> Plan {
        Plan {
            description: "One note of a clavichord, cut away: a key lifts a tangent against a string, which runs from felt \
                          to a bridge on the soundboard. Below is the board from above, with the bridge’s place on it.",
            handles: vec![("mallet", "Key"), ("anchor", "Bridge")],
            hint: Some("Press me down"),
            readouts: vec![("Note", Ink::Mass), ("Key depth", Ink::MalletText), ("Bend", Ink::Wave)],
            slow_hz: Some(0.7),
        }
    }

    fn has_piano(&self) -> bool {
        true
    }

    fn controls(&self) -> Vec<Control> {
        let Soundboard { centimetres, tenths_of_a_millimetre: tenths, has_rib, .. } = self.board;
        let range = |range: std::ops::RangeInclusive<u8>| ((*range.start()).into(), (*range.end()).into());
        vec![
            Control::slider(
                "Size",
                Ink::Loss,
                centimetres.into(),
                range(CENTIMETRES),
                reading(centimetres.into(), 0, "cm", "centimetres"),
            ),
            Control::slider(
                "Thickness",
                Ink::Loss,
                tenths.into(),
                range(TENTHS),
                reading(f64::from(tenths) / 10.0, 1, "mm", "millimetres"),
            ),
            Control::slider(
                "Mode",
                Ink::Wave,
                self.mode,
                (1, MODES),
                [self.mode.to_string(), format!("mode {}", self.mode)],
            ),
            Control::switch(COMPARE, "grid", self.trials.is_some()),
            Control::switch("Rib", "plus", has_rib),
            Control::button("Share", "link"),
        ]
    }

    fn export(&self, _: &Rig) -> Patch {
        self.board.patch()
    }

    fn act(&mut self, action: Action, rig: &mut Rig) {
        match action {
            Action::Start if HAS_READ_ADDRESS.swap(true, Ordering::Relaxed) => {}
            Action::Start => match address::read(&window().location().search().unwrap_or_default()) {
                Ok(board) => self.board = board,
                Err(cause) => {
                    rig.say(format!("That link could not be opened: {cause}. This is the usual board."))
                }
            },
            Action::Play(command) => return rig.send(command),
            Action::Vanish => return self.lift(rig),
            Action::Set("Size", centimetres) => self.board.centimetres = centimetres as u8,
            Action::Set("Thickness", tenths) => self.board.tenths_of_a_millimetre = tenths as u8,
            Action::Set("Rib", position) => self.board.has_rib = position == 1,
            Action::Set("Mode", mode) => {
                (self.mode, self.trials) = (mode, None);
                let lifts = rig.model.as_ref().and_then(|model| board_mode(&model.program, mode - 1));
                return lifts.into_iter().for_each(|(_, lifts)| {
                    rig.release(lifts.into_iter().map(|lift| [0.0, lift, 0.0]).collect())
                });
            }
            Action::Set(COMPARE, position) => {
                self.trials = (position == 1).then(Vec::new);
                return self.trials.iter().for_each(|_| rig.ask(Job::Compare(self.board, 1)));
            }
            Action::Set(..) => return rig.share(&address::write(self.board)),
            Action::Drag(KEY, at) => {
                if self.hand.is_none() {
                    self.press(Self::latest_note(rig), f64::INFINITY, rig);
                }
                let from = self.hand.map_or(at, |hand| hand[0]);
                self.hand = Some([from, at]);
                let amount = (at.y - from.y - self.key_depth) / (1.3 * self.key_depth);
                return rig.send(Command::Pressure {
                    channel: CHANNEL,
                    note: self.held.map(|held| held.0),
                    amount,
                });
            }
            Action::Drop(KEY) => {
                self.hand = None;
                return self.lift(rig);
            }
            Action::Pluck(KEY) => {
                return self.press(
                    Self::latest_note(rig),
                    AUDITION_SECONDS * if rig.is_slow() { 9.0 } else { 1.0 },
                    rig,
                );
            }
            Action::Drag(_, at) => {
                let place = self.maps[usize::from(self.maps[1].holds(at))].place(at);
                return if place != self.board.bridge {
                    self.move_bridge(place, rig)
                };
            }
            Action::Pluck(_) => {
                let place =
                    self.tapped.take().map(|at| self.maps[usize::from(self.maps[1].holds(at))].place(at));
                return self.move_bridge(place.unwrap_or(self.board.bridge), rig);
            }
            _ => return self.tapped = None,
        }
        self.auditions = action != Action::Start;
        self.trials.iter_mut().for_each(Vec::clear);
        rig.ask(Job::Board(self.board));
    }

    fn receive(&mut self, reply: Reply, rig: &mut Rig) {
        let row_length = usize::from(Soundboard::CUBES[0] - 1);
        match (reply, &mut self.trials) {
            (Reply::Board(board, program), _) => {
                self.load(Soundboard { bridge: self.board.bridge, ..board }, *program, rig)
            }
            (Reply::Compared(board, row, found), Some(trials))
                if board.is_built_like(self.board) && usize::from(row - 1) * row_length == trials.len() =>
            {
                trials.extend(found)
            }
            _ => return,
        }
        if let Some(trials) = self.trials.as_ref().filter(|trials| trials.len() < places().count()) {
            rig.ask(Job::Compare(self.board, (trials.len() / row_length) as u8 + 1));
        }
    }

    fn pick(&mut self, at: Vec2) -> Option<usize> {
        self.tapped = self.maps.iter().any(|map| map.holds(at)).then_some(at);
        self.tapped.map(|_| BRIDGE).or((at.y < self.maps[0].0.corner.y - 40.0).then_some(KEY))
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, rig: &Rig, seconds: f64) -> Shown {
        let (Some(model), Some((built, top))) = (&rig.model, self.built.clone()) else {
            return Shown::default();
        };
        self.held.iter_mut().for_each(|held| held.1 -= seconds);
        if self.held.is_some_and(|held| held.1 <= 0.0) {
            self.lift(rig);
        }
        let (side, bench) = stage.above((0.33 * stage.size.x + 30.0).min(0.5 * stage.size.y));
        let [along, across] = built.bridge;
        let section = &top[index([0, across])..=index([Soundboard::CUBES[0], across])];
        let key = cutaway::draw(pen, side, model, section, along.into(), &mut self.widest);
        self.key_depth = cutaway::DEPTH * side.size.y;
        let bridge = self.draw_bench(pen, bench, model, &top);

        let (voice, tangent) = (&model.snapshot.voices[0], model.snapshot.tangent);
        let sounding = voice.note.filter(|_| voice.ringing && tangent > 0.0);
        let readouts = sounding.map_or(vec!["–".into(); 3], |note| {
            let cents = 1200.0 * (voice.pitch_hz / 440.0).log2() - 100.0 * (f32::from(note) - 69.0);
            vec![
                format::note_name(note),
                format::amount(3.0 * tangent, 1, "mm"),
                format::amount(cents, 0, "cents"),
            ]
        });
        let trial = self
            .trials
            .as_ref()
            .map(|trials| trials.get(places().position(|place| place == self.board.bridge).unwrap_or(0)));
        let verdict = match trial {
            Some(Some(&[level, sustain])) => format!(
                "{} decibels, ringing for {} seconds",
                format::number(level, 0),
                format::number(sustain, 1)
            ),
            Some(None) => "Comparing".into(),
            None => format!(
                "Mode {} is at {}",
                self.mode,
                format::hertz(board_mode(&model.program, self.mode - 1).unwrap_or_default().0)
            ),
        };
        Shown {
            handles: vec![key, bridge],
            says: format!("The bridge is {along} along and {across} across. {verdict}."),
            is_moving: self.held.is_some(),
            readouts,
        }
    }
}
