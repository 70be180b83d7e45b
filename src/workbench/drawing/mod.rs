//! The workbench's two canvases: the board, and the meters under it.

mod board;
mod exciters;
mod grid;
mod likeness;
mod meters;
mod motion;
mod picture;
mod scope;
mod spectrum;

pub use self::board::Board;
pub use self::meters::Meters;
