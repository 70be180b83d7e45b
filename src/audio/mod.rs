//! The page's sound.
//!
//! [`Audio`] keeps the one AudioContext alive, with a rack of engines in its worklet. Each diagram has a [`Player`],
//! which puts its engine in that rack while sound is on, and runs it unheard on the page's own thread otherwise.

mod controls;
mod cost_meter;
mod output;
mod page_engine;
mod player;
mod replay;
mod session;
mod settings;
mod system;
mod tap;
mod trouble;

pub use self::controls::SoundControls;
pub use self::cost_meter::CostMeter;
pub use self::page_engine::LONGEST_FRAME_SECONDS;
pub use self::player::Player;
pub use self::replay::excites;
pub use self::system::Audio;
pub use self::tap::Tapped;
