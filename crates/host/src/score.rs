//! Commands with their times, and playing them to the frame.

use serde::{Deserialize, Serialize};

use sproing_core::{Command, Engine};

/// A piece of music, as commands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// Each with its time in seconds, in order.
    pub events: Vec<(f64, Command)>,
    /// How long it lasts, which may be past its last event.
    pub seconds: f64,
}

impl Score {
    /// How many notes and strikes it has.
    pub fn notes(&self) -> usize {
        self.events
            .iter()
            .filter(|(_, command)| matches!(command, Command::NoteOn { .. } | Command::Strike { .. }))
            .count()
    }
}

/// Gives an engine each command of a [`Score`] at exactly its frame.
pub struct Sequencer {
    score: Score,
    sample_rate: f64,
    next_event: usize,
    frame: u64,
}

impl Sequencer {
    /// At the start of the score.
    pub fn new(score: Score, sample_rate: f64) -> Self {
        Self { score, sample_rate, next_event: 0, frame: 0 }
    }

    /// Applies what is due. Returns how many frames, from 1 to `most`, must be rendered before the next call.
    pub fn advance(&mut self, engine: &mut Engine, most: usize) -> usize {
        let mut frames = most as u64;
        while let Some(&(seconds, command)) = self.score.events.get(self.next_event) {
            let due = (seconds * self.sample_rate).round() as u64;
            if due > self.frame {
                frames = frames.min(due - self.frame);
                break;
            }
            engine.apply(command);
            self.next_event += 1;
        }
        self.frame += frames;
        frames as usize
    }

    /// How far it has got.
    pub fn seconds(&self) -> f64 {
        self.frame as f64 / self.sample_rate
    }

    /// Whether every command has been given, and the score's time is up.
    pub fn is_over(&self) -> bool {
        self.next_event == self.score.events.len() && self.seconds() >= self.score.seconds
    }
}
