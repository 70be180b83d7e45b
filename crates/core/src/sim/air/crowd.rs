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
const NOWHERE: f32 = -1e6;
/// Added to a whole number, this leaves it in the low bits. A cast would also check its range, slowly.
const SHIFTER: f32 = 8_388_608.0;

#[derive(Clone, Copy, Default)]
pub struct Particle {
    /// Its position and its velocity.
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

/// Any 16-bit place is inside it, with a few after, so the inner loops need no checks.
type Room<T> = Box<[T; (1 << 16) + 16]>;

fn room<T: Copy>(blank: T) -> Room<T> {
    vec![blank; (1 << 16) + 16].into_boxed_slice().try_into().unwrap_or_else(|_| unreachable!())
}

pub struct Crowd {
    pub particles: Vec<Particle>,
    spare: Vec<Particle>,
    grid: Grid,
}

struct Grid {
    /// The positions again, side by side, with the gaps.
    xs: Room<f32>,
    ys: Room<f32>,
    /// Where each cell starts in those, column by column. There are empty cells all round.
    starts: Room<u16>,
    columns: usize,
    rows: u16,
}

impl Crowd {
    /// Positions must stay between zero and `size`, or less than 1 beyond.
    pub fn new(positions: impl Iterator<Item = Vec2>, size: Vec2) -> Self {
        let particle = |(place, id): (Vec2, u32)| Particle {
            state: [place.x, place.y, 0.0, 0.0].into(),
            id,
            ..Particle::default()
        };
        let (particles, [columns, rows]): (Vec<_>, _) =
            (positions.zip(0..).map(particle).collect(), (size.as_u16vec2() + 5).to_array());
        let grid =
            Grid { xs: room(NOWHERE), ys: room(NOWHERE), starts: room(0), columns: columns.into(), rows };
        Self { spare: particles.clone(), particles, grid }
    }

    /// A counting sort.
    pub fn sort(&mut self) {
        let Grid { xs, ys, starts, columns, rows } = &mut self.grid;
        let (cells, rows) = (*columns * usize::from(*rows), *rows);
        let (xs, ys, starts, spare) = (&mut **xs, &mut **ys, &mut **starts, &mut self.spare[..]);
        starts[..cells + 2].fill(0);
        let shifter = black_box(f32x4::splat(SHIFTER + 2.0));
        for particle in &mut self.particles {
            let [column, row, ..] = (particle.state.floor() + shifter).to_array();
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
        for particle in &self.particles {
            let next = &mut starts[usize::from(particle.cell) + 1];
            let place = usize::from(std::mem::replace(next, *next + 1));
            spare[place - GAP * usize::from(particle.column)] = *particle;
            (xs[place], ys[place]) = particle.position().into();
        }
        std::mem::swap(&mut self.particles, &mut self.spare);
    }

    /// Has `next` change every particle's state, given a vector that ends with its neighbours' force on it.
    #[inline(always)]
    pub fn push(&mut self, mut next: impl FnMut(f32x4, f32x4) -> f32x4) {
        self.sort();
        // Hidden from the compiler, or V8 would build them afresh at each use.
        let [one, tiny] = black_box([1.0, 1e-20].map(f32x4::splat));
        for particle in &mut self.particles {
            let [mut across, mut down] = [f32x4::ZERO; 2];
            self.grid.visit(particle, &mut |right, below| {
                // It meets itself too, in no direction.
                let scale = one / (right * right + below * below + tiny).sqrt() - one;
                let scale = scale & tiny.simd_lt(scale);
                (across, down) = (across + right * scale, down + below * scale);
            });
            let [a, b, c, d] = f32x4::transpose([f32x4::ZERO, f32x4::ZERO, across, down]);
            particle.state = next(particle.state, (a + b) + (c + d));
        }
    }

    /// The sum of the pushes on one, whatever their direction. It must not have moved since the last sort.
    pub fn squeeze(&self, particle: &Particle) -> f32 {
        let mut sum = f32x4::ZERO;
        self.grid.visit(particle, &mut |right, below| {
            sum += (1.0 - (right * right + below * below).sqrt()).fast_max(f32x4::ZERO)
        });
        sum.reduce_add()
    }

    /// All that lay between two distances along the box at the last sort, and a few more.
    pub fn between(&self, from: f32, to: f32) -> &[Particle] {
        let start = |x: f32| self.particles.partition_point(|particle| f32::from(particle.column) < x + 2.0);
        &self.particles[start(from - 1.5)..start(to + 0.5)]
    }
}

impl Grid {
    /// Gives `meet` the way to a particle from each four that may be its neighbours.
    #[inline(always)]
    fn visit(&self, particle: &Particle, meet: &mut impl FnMut(f32x4, f32x4)) {
        let ([x, y, ..], above) = (particle.state.to_array(), particle.cell.wrapping_sub(1));
        self.run(above.wrapping_sub(self.rows), [x, y], meet);
        self.run(above, [x, y], meet);
        self.run(above.wrapping_add(self.rows), [x, y], meet);
    }

    /// Through three cells of a column.
    #[inline(always)]
    fn run(&self, cell: u16, place: [f32; 2], meet: &mut impl FnMut(f32x4, f32x4)) {
        let (mut first, end) = (self.starts[usize::from(cell)], self.starts[usize::from(cell) + 3]);
        self.four(first.into(), place, meet);
        // Apart from the loop, which is slow to enter and seldom needed.
        if first + 4 < end {
            self.four(usize::from(first) + 4, place, meet);
            first += 8;
            while first < end {
                self.four(first.into(), place, meet);
                first += 4;
            }
        }
    }

    #[inline(always)]
    fn four(&self, first: usize, [x, y]: [f32; 2], meet: &mut impl FnMut(f32x4, f32x4)) {
        let (xs, ys) = (&self.xs[first..first + 4], &self.ys[first..first + 4]);
        meet(x - f32x4::from([xs[0], xs[1], xs[2], xs[3]]), y - f32x4::from([ys[0], ys[1], ys[2], ys[3]]));
    }
}
