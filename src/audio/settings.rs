//! Volume and mute, remembered between visits.

use leptos::prelude::*;

/// These keys and their values are a released format. Whatever else is found there gives the default.
const VOLUME_KEY: &str = "sproing.volume";
const MUTED_KEY: &str = "sproing.muted";

#[derive(Clone, Copy)]
pub struct Settings {
    /// From 0 to 100.
    pub volume: RwSignal<u8>,
    pub muted: RwSignal<bool>,
}

impl Settings {
    pub fn recall() -> Self {
        let read = |key| storage()?.get_item(key).ok()?;
        Self {
            volume: RwSignal::new(
                read(VOLUME_KEY).and_then(|text| text.parse().ok()).unwrap_or(100).min(100),
            ),
            muted: RwSignal::new(read(MUTED_KEY).is_some_and(|text| text == "true")),
        }
    }

    pub fn set_volume(&self, percent: u8) {
        self.volume.set(percent);
        remember(VOLUME_KEY, &percent.to_string());
    }

    pub fn set_muted(&self, muted: bool) {
        self.muted.set(muted);
        remember(MUTED_KEY, &muted.to_string());
    }

    /// Squared, so that the slider feels even.
    pub fn gain(&self) -> f32 {
        if self.muted.get_untracked() {
            0.0
        } else {
            (f32::from(self.volume.get_untracked()) / 100.0).powi(2)
        }
    }
}

fn storage() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}

/// Where storage is blocked, the setting lasts for this visit.
fn remember(key: &str, value: &str) {
    if let Some(storage) = storage() {
        _ = storage.set_item(key, value);
    }
}
