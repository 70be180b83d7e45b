//! What a fresh engine must be told to take over from another.

use sproing_core::Command;
use sproing_core::source::SceneCommand;

/// Sound starts a moment after the gesture that allows it, and that gesture should still be heard.
/// Anything older would come out of nowhere.
const RECENT_SECONDS: f64 = 0.6;
/// Blows on a scene that come this close together are one gesture.
const TOGETHER_SECONDS: f64 = 0.05;

#[derive(Default)]
pub struct Replay {
    /// Settings, held masses and held notes, each with the time it was sent.
    standing: Vec<(f64, Command)>,
    /// The latest finished pluck, strike or note.
    gesture: Vec<Command>,
    /// The shape that it was let go from, if that is the latest gesture.
    shape: Vec<[f32; 3]>,
    gesture_time: f64,
}

/// What a command sets or ends.
#[derive(PartialEq)]
enum Subject {
    Speed,
    Driver,
    Wheel(u8),
    Pressure(u8),
    Mix(u8),
    Controller(u8, u8),
    Mass(u32),
    Note(u8, u8),
    Listener,
    Detail,
}

fn subject(command: &Command) -> Option<Subject> {
    Some(match *command {
        Command::SlowMotion { .. } => Subject::Speed,
        Command::Drive { .. } => Subject::Driver,
        Command::Bend { channel, .. } => Subject::Wheel(channel),
        Command::Pressure { channel, note: None, .. } => Subject::Pressure(channel),
        Command::Mix { channel, .. } => Subject::Mix(channel),
        Command::Controller { channel, number, .. } => Subject::Controller(channel, number),
        Command::Hold { mass, .. } | Command::LetGo { mass } => Subject::Mass(mass),
        Command::NoteOn { channel, note, .. } | Command::NoteOff { channel, note } => {
            Subject::Note(channel, note)
        }
        Command::Scene(SceneCommand::Listen { .. }) => Subject::Listener,
        Command::Scene(SceneCommand::Detail(_)) => Subject::Detail,
        _ => return None,
    })
}

impl Replay {
    pub fn remember(&mut self, command: Command, now: f64) {
        let replaced = self.forget_subject_of(&command);
        match command {
            // A gesture is over, and begins with whatever it ends.
            Command::LetGo { .. } | Command::NoteOff { .. } | Command::Strike { .. } => {
                self.shape.clear();
                self.gesture = replaced.into_iter().chain([command]).collect();
                self.gesture_time = now;
            }
            Command::Silence => {
                self.forget_gesture();
                self.standing.retain(|(_, held)| !is_playing(held));
            }
            Command::Mute { channel: muted } => {
                self.forget_gesture();
                self.standing.retain(
                    |(_, held)| !matches!(*held, Command::NoteOn { channel, .. } if channel == muted),
                );
            }
            Command::ResetControllers { channel: reset } => {
                self.standing.retain(
                    |(_, held)| !matches!(*held, Command::Controller { channel, .. } if channel == reset),
                );
            }
            Command::Scene(SceneCommand::Strike { .. }) => {
                if now - self.gesture_time >= TOGETHER_SECONDS {
                    self.gesture.clear();
                }
                self.gesture.push(command);
                self.gesture_time = now;
            }
            _ if subject(&command).is_some() => self.standing.push((now, command)),
            _ => {}
        }
    }

    pub fn remember_release(&mut self, shape: Vec<[f32; 3]>, now: f64) {
        self.gesture.clear();
        self.shape = shape;
        self.gesture_time = now;
    }

    pub fn forget_gesture(&mut self) {
        self.gesture.clear();
        self.shape.clear();
    }

    /// Drops and returns the standing command that this one replaces or ends.
    fn forget_subject_of(&mut self, command: &Command) -> Option<Command> {
        let index = self.standing.iter().position(|(_, earlier)| subject(earlier) == subject(command))?;
        Some(self.standing.remove(index).1)
    }

    /// The speed of time that was last asked for.
    pub fn speed(&self) -> f32 {
        for (_, command) in &self.standing {
            if let Command::SlowMotion { speed } = command {
                return *speed;
            }
        }
        1.0
    }

    /// What to send a new engine: the settings, the latest gesture if it is recent, and what is still held.
    pub fn commands(&self, now: f64) -> Vec<Command> {
        let is_recent = |time: f64| now - time < RECENT_SECONDS;
        let mut commands: Vec<Command> =
            self.standing.iter().map(|&(_, command)| command).filter(|command| !excites(command)).collect();
        if is_recent(self.gesture_time) {
            commands.extend(&self.gesture);
        }
        for &(time, command) in &self.standing {
            let is_stale_note = matches!(command, Command::NoteOn { .. }) && !is_recent(time);
            if excites(&command) && !is_stale_note {
                commands.push(command);
            }
        }
        commands
    }

    /// The shape to let a new engine go from, if that was the latest gesture and is recent.
    pub fn release(&self, now: f64) -> Option<&[[f32; 3]]> {
        let is_recent = now - self.gesture_time < RECENT_SECONDS;
        (is_recent && !self.shape.is_empty()).then_some(&self.shape)
    }

    /// Whether a replay would move anything.
    pub fn has_motion(&self, now: f64) -> bool {
        self.release(now).is_some() || self.commands(now).iter().any(excites)
    }
}

/// Whether it stands for a note, a hand or a driver, as against a setting.
fn is_playing(command: &Command) -> bool {
    matches!(command, Command::NoteOn { .. } | Command::Hold { .. } | Command::Drive { .. })
}

/// Whether a command puts energy in.
pub fn excites(command: &Command) -> bool {
    match command {
        Command::NoteOn { .. }
        | Command::Hold { .. }
        | Command::Strike { .. }
        | Command::Scene(SceneCommand::Strike { .. }) => true,
        Command::Drive { force, .. } => *force != [0.0; 3],
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tap(note: u8) -> [Command; 2] {
        [Command::NoteOn { channel: 0, note, velocity: 1.0 }, Command::NoteOff { channel: 0, note }]
    }

    #[test]
    fn only_the_latest_gesture_is_replayed_and_only_while_it_is_fresh() {
        let (mut replay, slow) = (Replay::default(), Command::SlowMotion { speed: 0.1 });
        [tap(60), tap(62)]
            .concat()
            .into_iter()
            .chain([slow])
            .for_each(|command| replay.remember(command, 10.0));
        assert_eq!(replay.commands(10.2), [slow, tap(62)[0], tap(62)[1]]);
        assert_eq!(replay.commands(11.0), [slow]);
    }

    #[test]
    fn a_held_mass_is_replayed_until_it_is_silenced() {
        let (mut replay, hold) = (Replay::default(), Command::Hold { mass: 1, displacement: [1.0; 3] });
        replay.remember(Command::Hold { mass: 1, displacement: [0.0; 3] }, 10.0);
        replay.remember(hold, 10.0);
        assert_eq!(replay.commands(99.0), [hold]);
        replay.remember(Command::Silence, 99.0);
        assert_eq!(replay.commands(99.0), []);
    }
}
