//! The heading of each voice's panel: its note, and the note that it was taken from.

use leptos::prelude::*;
use sproing_core::host::VoiceSnapshot;

use super::geometry::Rect;
use crate::browser::dom;
use crate::format;

const STEAL_SHOWN_SECONDS: f32 = 1.5;

#[derive(Clone, Copy, Default, PartialEq)]
struct Heading {
    rect: Rect,
    note: Option<u8>,
    ringing: bool,
    held: bool,
    steals: u32,
    /// The note that was cut off, and when.
    stolen: Option<(Option<u8>, f32)>,
}

#[derive(Clone, Copy)]
pub struct Panel(RwSignal<Heading>);

impl Panel {
    pub fn new() -> Self {
        Self(RwSignal::new(Heading::default()))
    }

    pub fn clear(self) {
        self.0.update(|heading| (heading.note, heading.stolen) = (None, None));
    }

    pub fn follow(self, rect: Rect, voice: &VoiceSnapshot, seconds: f32) {
        let before = self.0.get_untracked();
        let stolen = if voice.steals > before.steals { Some((before.note, seconds)) } else { before.stolen };
        let heading = Heading {
            rect,
            note: voice.note.filter(|_| voice.ringing).or(before.note),
            ringing: voice.ringing,
            held: voice.held,
            steals: voice.steals,
            stolen: stolen.filter(|(_, when)| voice.ringing && seconds - when < STEAL_SHOWN_SECONDS),
        };
        dom::show(self.0, heading);
    }

    pub fn view(self, index: usize) -> impl IntoView {
        let Self(heading) = self;
        let state = move || match heading.get() {
            Heading { stolen: Some(_), .. } => "stolen",
            Heading { ringing: true, .. } => "ringing",
            _ => "free",
        };
        let remark = move || match heading.get().stolen {
            Some((Some(note), _)) => format!("taken from {}", format::note_name(note)),
            _ => String::new(),
        };
        view! {
            <div
                class="voice"
                data-placed=dom::flag(move || heading.get().rect != Rect::default())
                data-voice=index.to_string()
                data-note=dom::live(move || heading.get().note.map(|note| note.to_string()))
                data-state=dom::live(move || state().to_owned())
                data-held=dom::flag(move || heading.get().held)
                style:translate=dom::live(move || dom::pixels(heading.get().rect.corner.to_array()))
                style:width=dom::live(move || dom::pixels([heading.get().rect.size.x]))
                style:height=dom::live(move || dom::pixels([heading.get().rect.size.y]))
            >
                <b>{dom::live(move || heading.get().note.map_or_else(|| format!("Voice {}", index + 1), format::note_name))}</b>
                <span>{dom::live(remark)}</span>
            </div>
        }
    }
}
