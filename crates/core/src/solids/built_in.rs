//! Five shapes that need no file.

use sproing_shapes::{Mesh, plain};

use super::shape::Shape;

impl Shape {
    /// Seven times as long as it is thick, lying along x.
    pub fn bar() -> Self {
        closed(&plain::bar())
    }

    /// A level slab.
    pub fn plate() -> Self {
        closed(&plain::plate())
    }

    /// A cube.
    pub fn cube() -> Self {
        closed(&plain::cube())
    }

    /// Open at the top.
    pub fn bowl() -> Self {
        closed(&plain::bowl())
    }

    /// Hanging, with its mouth down.
    pub fn bell() -> Self {
        closed(&plain::bell())
    }
}

fn closed(mesh: &Mesh) -> Shape {
    Shape::new(&mesh.vertices, &mesh.triangles).expect("the built-in shapes are closed")
}
