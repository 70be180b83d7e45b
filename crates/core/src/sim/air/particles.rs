//! Particles that push each other apart at short range, kept in the order of the cells that they are in.
//!
//! Mass, range and stiffness are all 1, so two that are `r` apart push with `1 - r`. Cells are as wide as the range, so
//! a particle's neighbours lie in three runs of the list: one for each of three columns of cells. Whatever follows a
//! run is out of range, so it is read in whole vectors, with no test for its end.

use std::hint::black_box;

use glam::Vec2;
use wide::f32x4;

/// Empty places after each column, so that no vector reaches into the next.
const GAP: usize = 4;
/// The coordinate of an empty place, which is out of every particle's range.
const NOWHERE: f32 = -1e6;
/// The empty cells on each side of the box, so that every particle has cells all round it.
const BORDER: u16 = 2;
/// Added to a whole number, this leaves it in the low bits. A cast would also check its range, slowly.
const SHIFT_TO_LOW_BITS: f32 = 8_388_608.0;
/// Any 16-bit index is inside a table of this length, with a few places after it, so the inner loops need no checks.
const TABLE_LENGTH: usize = (1 << 16) + 16;

type Table<T> = Box<[T; TABLE_LENGTH]>;

/// Builds it on the heap, since it is too large for WebAssembly's stack.
fn table<T: Copy>(blank: T) -> Table<T> {
    vec![blank; TABLE_LENGTH].try_into().unwrap_or_else(|_| unreachable!("the vector has the table's length"))
}

#[derive(Clone, Copy, Default)]
pub struct Particle {
    /// Its position and then its velocity.
    pub state: f32x4,
    pub id: u32,
    column: u16,
    cell: u16,
}

impl Particle {
    pub fn position(&self) -> Vec2 {
        Vec2::from_slice(self.state.as_array())
    }

    pub fn velocity(&self) -> Vec2 {
        Vec2::from_slice(&self.state.as_array()[2..])
    }
}

pub struct Particles {
    pub list: Vec<Particle>,
    /// The space that a sort writes to.
    spare: Vec<Particle>,
    grid: Grid,
}

struct Grid {
    /// The positions again, side by side, with the gaps.
    xs: Table<f32>,
    ys: Table<f32>,
    /// Where each cell starts in those, column by column.
    starts: Table<u16>,
    columns: u16,
    rows: u16,
}

impl Particles {
    /// Positions must stay between zero and `size`, or less than 1 beyond.
    pub fn new(positions: impl Iterator<Item = Vec2>, size: Vec2) -> Self {
        let mut list = Vec::new();
        for (id, position) in (0..).zip(positions) {
            list.push(Particle {
                state: f32x4::from([position.x, position.y, 0.0, 0.0]),
                id,
                ..Particle::default()
            });
        }
        let [columns, rows] = (size.as_u16vec2() + 1 + 2 * BORDER).to_array();
        let grid = Grid { xs: table(NOWHERE), ys: table(NOWHERE), starts: table(0), columns, rows };
        Self { spare: list.clone(), list, grid }
    }

    /// Sorts the list by cell, with a counting sort.
    pub fn sort(&mut self) {
        let rows = self.grid.rows;
        let cells = usize::from(self.grid.columns) * usize::from(rows);
        let xs = &mut *self.grid.xs;
        let ys = &mut *self.grid.ys;
        let starts = &mut *self.grid.starts;
        let sorted = &mut self.spare[..];

        // Each cell's count goes two places after it. Summing then leaves its start one place after it, and filling
        // the cell moves that on to the start of the next.
        starts[..cells + 2].fill(0);
        let shift = black_box(f32x4::splat(SHIFT_TO_LOW_BITS + f32::from(BORDER)));
        for particle in &mut self.list {
            let [column, row, ..] = (particle.state.floor() + shift).to_array();
            particle.column = column.to_bits() as u16;
            particle.cell = particle.column.wrapping_mul(rows).wrapping_add(row.to_bits() as u16);
            starts[usize::from(particle.cell) + 2] += 1;
        }
        let mut total = 0;
        for column in starts[2..cells + 2].chunks_exact_mut(rows.into()) {
            for start in column.iter_mut() {
                total += *start;
                *start = total;
            }
            xs[total.into()..][..GAP].fill(NOWHERE);
            total += GAP as u16;
            column[column.len() - 1] = total;
        }
        for particle in &self.list {
            let next_free = &mut starts[usize::from(particle.cell) + 1];
            let place = usize::from(*next_free);
            *next_free += 1;
            sorted[place - GAP * usize::from(particle.column)] = *particle;
            [xs[place], ys[place]] = particle.position().to_array();
        }
        std::mem::swap(&mut self.list, &mut self.spare);
    }

    /// Replaces each particle's state with `next(state, force)`. The neighbours' force is in the last two lanes, where
    /// a state has its velocity.
    #[inline(always)]
    pub fn update(&mut self, mut next: impl FnMut(f32x4, f32x4) -> f32x4) {
        self.sort();
        // These are hidden from the compiler, or V8 would build them afresh at each use.
        let [one, tiny] = black_box([1.0, 1e-20].map(f32x4::splat));
        for particle in &mut self.list {
            let mut force_x = f32x4::ZERO;
            let mut force_y = f32x4::ZERO;
            self.grid.visit_neighbours(particle, &mut |dx, dy| {
                // A particle meets itself too, and `tiny` keeps that from dividing by zero.
                let scale = one / (dx * dx + dy * dy + tiny).sqrt() - one;
                let scale_in_range = scale & tiny.simd_lt(scale);
                force_x += dx * scale_in_range;
                force_y += dy * scale_in_range;
            });
            let [a, b, c, d] = f32x4::transpose([f32x4::ZERO, f32x4::ZERO, force_x, force_y]);
            particle.state = next(particle.state, (a + b) + (c + d));
        }
    }

    /// The sum of the pushes on a particle, whatever their direction. It must not have moved since the last sort.
    pub fn squeeze(&self, particle: &Particle) -> f32 {
        let mut sum = f32x4::ZERO;
        self.grid.visit_neighbours(particle, &mut |dx, dy| {
            sum += (1.0 - (dx * dx + dy * dy).sqrt()).fast_max(f32x4::ZERO);
        });
        sum.reduce_add()
    }

    /// All that lay between two distances along the box at the last sort, and a few more.
    pub fn between(&self, from: f32, to: f32) -> &[Particle] {
        let first_after =
            |x: f32| self.list.partition_point(|particle| f32::from(particle.column) < x + f32::from(BORDER));
        &self.list[first_after(from - 1.5)..first_after(to + 0.5)]
    }
}

impl Grid {
    /// Calls `visit` with the x and y offsets to a particle from all that may be its neighbours, four at a time.
    #[inline(always)]
    fn visit_neighbours(&self, particle: &Particle, visit: &mut impl FnMut(f32x4, f32x4)) {
        let [x, y, ..] = particle.state.to_array();
        let cell_before = particle.cell.wrapping_sub(1);
        self.visit_three_cells(cell_before.wrapping_sub(self.rows), [x, y], visit);
        self.visit_three_cells(cell_before, [x, y], visit);
        self.visit_three_cells(cell_before.wrapping_add(self.rows), [x, y], visit);
    }

    #[inline(always)]
    fn visit_three_cells(&self, first_cell: u16, position: [f32; 2], visit: &mut impl FnMut(f32x4, f32x4)) {
        let mut first = self.starts[usize::from(first_cell)];
        let end = self.starts[usize::from(first_cell) + 3];
        self.visit_four(first.into(), position, visit);
        // The second four are kept out of the loop, which is slow to enter and seldom needed.
        if first + 4 < end {
            self.visit_four(usize::from(first) + 4, position, visit);
            first += 8;
            while first < end {
                self.visit_four(first.into(), position, visit);
                first += 4;
            }
        }
    }

    #[inline(always)]
    fn visit_four(&self, first: usize, [x, y]: [f32; 2], visit: &mut impl FnMut(f32x4, f32x4)) {
        let xs = &self.xs[first..first + 4];
        let ys = &self.ys[first..first + 4];
        visit(x - f32x4::from([xs[0], xs[1], xs[2], xs[3]]), y - f32x4::from([ys[0], ys[1], ys[2], ys[3]]));
    }
}
