//! The browser's sources of incoming sound: its microphone, and a decoded file.

use js_sys::{JSON, Uint8Array};
use leptos::prelude::window;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AudioBuffer, AudioContext, AudioNode, AudioScheduledSourceNode, ChannelCountMode, GainNode, MediaStream,
    MediaStreamConstraints, MediaStreamTrack, OfflineAudioContext,
};

use crate::browser::dom;

pub const MAX_FILE_BYTES: f64 = 128.0 * 1024.0 * 1024.0;
const MAX_SECONDS: f64 = 600.0;
const DECODED_RATE: f32 = 48_000.0;
/// Cancelling echoes is the first guard against feedback. The other two would take a sung note for noise, or pump.
const MICROPHONE_SETTINGS: &str =
    r#"{"echoCancellation": true, "noiseSuppression": false, "autoGainControl": false}"#;

#[derive(Debug, thiserror::Error)]
pub enum MicrophoneError {
    #[error("This browser offers no microphone here. It needs HTTPS or localhost.")]
    Unsupported,
    #[error("The microphone was refused. To use it, allow it in this site’s settings, and press again.")]
    Refused,
    #[error("No microphone was found.")]
    Missing,
    #[error("The microphone would not start. Another program may be using it.")]
    Busy,
}

/// Each message is a clause that follows "… could not be opened: ".
#[derive(Debug, thiserror::Error)]
pub enum SoundFileError {
    #[error("it is larger than the limit of 128 MB")]
    TooLarge,
    #[error("it is longer than the limit of 10 minutes")]
    TooLong,
    #[error("it is damaged, or is not a kind of sound file that this browser can decode")]
    Undecodable,
}

pub enum Source {
    Microphone(MediaStream),
    File(AudioBuffer),
}

impl Source {
    /// This asks for permission, if the visitor has not yet given it.
    pub async fn microphone() -> Result<Self, MicrophoneError> {
        let navigator = window().navigator();
        dom::property(&navigator, "mediaDevices").ok_or(MicrophoneError::Unsupported)?;
        let wanted = MediaStreamConstraints::new();
        wanted.set_audio(&JSON::parse(MICROPHONE_SETTINGS).unwrap_or(JsValue::TRUE));
        let request =
            navigator.media_devices().and_then(|devices| devices.get_user_media_with_constraints(&wanted));
        match JsFuture::from(request.map_err(|_| MicrophoneError::Unsupported)?).await {
            Ok(stream) => Ok(Self::Microphone(stream.unchecked_into())),
            Err(error) => {
                Err(match dom::property(&error, "name").and_then(|name| name.as_string()).as_deref() {
                    Some("NotAllowedError" | "SecurityError") => MicrophoneError::Refused,
                    Some("NotFoundError") => MicrophoneError::Missing,
                    Some("NotSupportedError") => MicrophoneError::Unsupported,
                    _ => MicrophoneError::Busy,
                })
            }
        }
    }

    pub async fn file(bytes: &Uint8Array) -> Result<Self, SoundFileError> {
        let decoding =
            OfflineAudioContext::new_with_number_of_channels_and_length_and_sample_rate(1, 1, DECODED_RATE)
                .and_then(|context| context.decode_audio_data(&bytes.buffer()))
                .map_err(|_| SoundFileError::Undecodable)?;
        let sound: AudioBuffer =
            JsFuture::from(decoding).await.map_err(|_| SoundFileError::Undecodable)?.unchecked_into();
        if sound.duration() > MAX_SECONDS { Err(SoundFileError::TooLong) } else { Ok(Self::File(sound)) }
    }

    /// Whether it is a microphone that has been unplugged, or whose permission has been taken away.
    pub fn has_ended(&self) -> bool {
        matches!(self, Self::Microphone(stream) if !stream.active())
    }

    /// Starts to play it into a node, as one channel. A file goes round and round.
    pub fn connect(&self, inlet: &AudioNode) -> Result<Connection, JsValue> {
        let context: AudioContext = inlet.context().unchecked_into();
        let level = context.create_gain()?;
        level.set_channel_count(1);
        level.set_channel_count_mode(ChannelCountMode::Explicit);
        level.connect_with_audio_node(inlet)?;
        let source: AudioNode = match self {
            Self::Microphone(stream) => context.create_media_stream_source(stream)?.into(),
            Self::File(sound) => {
                let player = context.create_buffer_source()?;
                player.set_buffer(Some(sound));
                player.set_loop(true);
                player.start()?;
                player.into()
            }
        };
        source.connect_with_audio_node(&level)?;
        Ok(Connection { inlet: inlet.clone(), source, level })
    }
}

impl Drop for Source {
    fn drop(&mut self) {
        if let Self::Microphone(stream) = self {
            for track in stream.get_tracks() {
                track.unchecked_into::<MediaStreamTrack>().stop();
            }
        }
    }
}

/// The sound flows until this is dropped.
pub struct Connection {
    pub inlet: AudioNode,
    source: AudioNode,
    level: GainNode,
}

impl Connection {
    pub fn set_gain(&self, gain: f32) {
        self.level.gain().set_value(gain);
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if let Some(player) = self.source.dyn_ref::<AudioScheduledSourceNode>() {
            _ = player.stop();
        }
        _ = self.level.disconnect();
    }
}
