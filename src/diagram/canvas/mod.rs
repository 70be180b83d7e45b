//! A canvas and the means to draw on it. None of this knows of patches or lessons.

mod curve;
mod geometry;
mod ink;
mod pen;
mod shading;
mod surface;

pub use self::geometry::{Rect, View, flip};
pub use self::ink::{Ink, Paint};
pub use self::pen::{Align, Pen};
pub use self::surface::Surface;
