//! A line of help for each physical value of the whole patch.

use super::field::{Field, Subject};

impl Field {
    pub fn help(&self) -> Option<&'static str> {
        if self.subject != Subject::Patch {
            return None;
        }
        Some(match self.label {
            "Damping" => "Takes the same share from every partial, as air does.",
            "Internal friction" => {
                "Takes most from the high partials. Steel has little, and rubber has much."
            }
            "Decay follows pitch" => "At 100%, a note an octave higher dies twice as fast.",
            "Bending" => "Stiffness, which stretches the partials apart.",
            "Gravity" => "Makes the masses sag, and so adds tension.",
            "Full scale" => "The swing that is as loud as the output can be. Less is louder.",
            "Tune the mode at" => "The keys tune the mode that is nearest to this.",
            "Note over mode" => "A bell’s note is half of the mode that the ear goes by.",
            "Release" => "The time in which the damper stops a note.",
            "Strikes add to the ring" => "A repeated note is struck while it still rings.",
            "Seed" => "Chooses another run of noise and chance.",
            "Concert pitch" => "The frequency of A4.",
            "Echoes last" => "The time in which the room falls silent.",
            "Bridge" => "The id of the anchor whose force drives the body.",
            "Body’s damping" => "With less, the body’s resonances stand out more.",
            "Body’s friction" => "Dulls the body’s high resonances.",
            "Body’s bending" => "Spreads the body’s resonances apart, as in a plate.",
            "Bridge’s push X" | "Bridge’s push Y" | "Bridge’s push Z" => {
                "Part of the direction in which the bridge passes force on."
            }
            _ => return None,
        })
    }
}
