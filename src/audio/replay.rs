//! What a fresh engine must be told to take over from another.

use sproing_core::Command;

/// Sound starts a moment after the gesture that allows it, and that gesture should still be heard.
/// Anything older would come out of nowhere.
const RECENT_SECONDS: f64 = 0.6;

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
    Mass(u32),
    Note(u8, u8),
    Cue(std::mem::Discriminant<sproing_core::host::Cue>),
}

fn subject(command: &Command) -> Option<Subject> {
    Some(match *command {
        Command::SlowMotion { .. } => Subject::Speed,
        Command::Drive { .. } => Subject::Driver,
        Command::Bend { channel, .. } => Subject::Wheel(channel),
        Command::Pressure { channel, note: None, .. } => Subject::Pressure(channel),
        Command::Hold { mass, .. } | Command::LetGo { mass } => Subject::Mass(mass),
        Command::NoteOn { channel, note, .. } | Command::NoteOff { channel, note } => {
            Subject::Note(channel, note)
        }
        Command::Scene(cue) if !excites(command) => Subject::Cue(std::mem::discriminant(&cue)),
        _ => return None,
    })
}

impl Replay {
    pub fn note(&mut self, command: Command, now: f64) {
        let earlier = self.standing.iter().position(|(_, earlier)| subject(earlier) == subject(&command));
        let earlier = earlier.map(|index| self.standing.remove(index).1);
        match command {
            Command::LetGo { .. } | Command::NoteOff { .. } | Command::Strike { .. } => {
                self.shape.clear();
                self.gesture = earlier.into_iter().chain([command]).collect();
                self.gesture_time = now;
            }
            Command::Silence | Command::Mute { .. } => {
                self.forget_gesture();
                self.standing.retain(|(_, held)| match *held {
                    Command::NoteOn { channel, .. } => {
                        ![Command::Silence, Command::Mute { channel }].contains(&command)
                    }
                    Command::Hold { .. } | Command::Drive { .. } => command != Command::Silence,
                    _ => true,
                });
            }
            _ if subject(&command).is_some() => self.standing.push((now, command)),
            // Blows that come together are one gesture.
            _ if excites(&command) => {
                self.gesture.retain(|_| now - self.gesture_time < 0.05);
                self.gesture.push(command);
                self.gesture_time = now;
            }
            _ => {}
        }
    }

    pub fn forget_gesture(&mut self) {
        self.gesture.clear();
        self.shape.clear();
    }

    pub fn note_release(&mut self, shape: Vec<[f32; 3]>, now: f64) {
        (self.gesture, self.shape, self.gesture_time) = (Vec::new(), shape, now);
    }

    pub fn release(&self, now: f64) -> Option<&[[f32; 3]]> {
        Some(&self.shape[..]).filter(|shape| !shape.is_empty() && now - self.gesture_time < RECENT_SECONDS)
    }

    /// Slow motion and the wheels.
    fn settings(&self) -> impl Iterator<Item = Command> + '_ {
        self.standing.iter().map(|(_, command)| *command).filter(|command| !excites(command))
    }

    pub fn speed(&self) -> f32 {
        let speed = |command| if let Command::SlowMotion { speed } = command { Some(speed) } else { None };
        self.settings().find_map(speed).unwrap_or(1.0)
    }

    pub fn replay(&self, now: f64) -> Vec<Command> {
        let is_recent = |time: f64| now - time < RECENT_SECONDS;
        let gesture = self.gesture.iter().copied().filter(|_| is_recent(self.gesture_time));
        let held = self.standing.iter().filter_map(|&(time, command)| match command {
            Command::Hold { .. } | Command::Drive { .. } => Some(command),
            Command::NoteOn { .. } if is_recent(time) => Some(command),
            _ => None,
        });
        self.settings().chain(gesture).chain(held).collect()
    }

    /// Whether a replay would move anything.
    pub fn has_motion(&self, now: f64) -> bool {
        self.release(now).is_some() || self.replay(now).iter().any(excites)
    }
}

pub fn excites(command: &Command) -> bool {
    if let Command::Scene(cue) = command {
        return matches!(cue, sproing_core::host::Cue::Strike { .. });
    }
    matches!(command, Command::NoteOn { .. } | Command::Hold { .. } | Command::Strike { .. })
        || matches!(command, Command::Drive { force, .. } if *force != [0.0; 3])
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
        [tap(60), tap(62)].concat().into_iter().chain([slow]).for_each(|command| replay.note(command, 10.0));
        assert_eq!(replay.replay(10.2), [slow, tap(62)[0], tap(62)[1]]);
        assert_eq!(replay.replay(11.0), [slow]);
    }

    #[test]
    fn a_held_mass_is_replayed_until_it_is_silenced() {
        let (mut replay, hold) = (Replay::default(), Command::Hold { mass: 1, displacement: [1.0; 3] });
        replay.note(Command::Hold { mass: 1, displacement: [0.0; 3] }, 10.0);
        replay.note(hold, 10.0);
        assert_eq!(replay.replay(99.0), [hold]);
        replay.note(Command::Silence, 99.0);
        assert_eq!(replay.replay(99.0), []);
    }
}
