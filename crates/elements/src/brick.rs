//! The stiffness and the mass of the material in one brick.
//!
//! Each entry of those matrices is the integral of a polynomial over the material. So all that they need to know of its
//! shape is its *moments*, which are the integrals of every `xᵃ yᵇ zᶜ`.

use faer::Mat;
use glam::DVec3;

use crate::basis::{FACTORS, Function, MOST_DEGREE, coefficients};
use crate::rays::{Stretch, across_of};

/// How many powers of one coordinate a product of two functions can hold.
const POWERS: usize = 2 * MOST_DEGREE + 1;
/// Along one axis, an integrand is the product of two polynomials, each of which may be a slope.
const PRODUCTS: usize = 4 * FACTORS * FACTORS;

type Powers = [f64; POWERS];

/// As shares of the brick's volume.
#[derive(Clone, Default)]
pub struct Moments([[Powers; POWERS]; POWERS]);

impl Moments {
    /// Adds a stretch of a ray that stands for this share of the brick's section.
    pub fn add(&mut self, stretch: &Stretch, weight: f64) {
        let start = 2.0 * stretch.start - 1.0;
        let mut along = [[0.0; POWERS]; 3];
        for axis in across_of(stretch.axis) {
            along[axis] = powers(start[axis]);
        }
        along[stretch.axis] = integrals(start[stretch.axis], start[stretch.axis] + 2.0 * stretch.length);
        self.add_product(along, weight);
    }

    /// The same, with the whole brick faintly filled as well.
    pub fn with_filler(&self, density: f64) -> Self {
        let mut filled = self.clone();
        filled.add_product([integrals(-1.0, 1.0); 3], density);
        filled
    }

    pub fn volume(&self) -> f64 {
        self.0[0][0][0]
    }

    fn add_product(&mut self, [xs, ys, zs]: [Powers; 3], weight: f64) {
        for (plane, x) in self.0.iter_mut().zip(xs) {
            for (row, y) in plane.iter_mut().zip(ys) {
                add_scaled(row, &zs, weight * x * y);
            }
        }
    }
}

fn powers(at: f64) -> Powers {
    let mut powers = [1.0; POWERS];
    for power in 1..POWERS {
        powers[power] = powers[power - 1] * at;
    }
    powers
}

/// Of each power, over the brick's side of 2.
fn integrals(from: f64, to: f64) -> Powers {
    let [at_start, at_end] = [powers(from), powers(to)];
    std::array::from_fn(|power| (at_end[power] * to - at_start[power] * from) / (2 * power + 2) as f64)
}

fn add_scaled(sum: &mut Powers, part: &Powers, weight: f64) {
    for (sum, part) in sum.iter_mut().zip(part) {
        *sum += weight * part;
    }
}

/// Lamé's two constants of a material whose Young's modulus is 1.
#[derive(Clone, Copy)]
pub struct Lame {
    /// It resists a change of volume.
    pub first: f64,
    /// It resists shear.
    pub second: f64,
}

impl Lame {
    pub fn of(poissons_ratio: f64) -> Self {
        let second = 0.5 / (1.0 + poissons_ratio);
        Self { first: 2.0 * second * poissons_ratio / (1.0 - 2.0 * poissons_ratio), second }
    }
}

/// Integrates products of functions over the material of one brick.
pub struct Brick<'a> {
    functions: &'a [Function],
    sides: DVec3,
    products: Vec<Powers>,
    /// For each product along x and each along y, the integral of the two times each power of z.
    partial: Vec<Powers>,
}

impl<'a> Brick<'a> {
    pub fn new(moments: &Moments, functions: &'a [Function], sides: DVec3) -> Self {
        let products: Vec<Powers> = (0..PRODUCTS).map(product).collect();
        let mut partial = Vec::with_capacity(PRODUCTS * PRODUCTS);
        for along_x in &products {
            let mut plane = [[0.0; POWERS]; POWERS];
            for (moments, &weight) in moments.0.iter().zip(along_x) {
                for (sum, row) in plane.iter_mut().zip(moments) {
                    add_scaled(sum, row, weight);
                }
            }
            for along_y in &products {
                let mut sum = [0.0; POWERS];
                for (row, &weight) in plane.iter().zip(along_y) {
                    add_scaled(&mut sum, row, weight);
                }
                partial.push(sum);
            }
        }
        Self { functions, sides, products, partial }
    }

    /// It has a row for each function, and is the same for motion along each axis.
    pub fn mass(&self) -> Mat<f64> {
        let count = self.functions.len();
        Mat::from_fn(count, count, |row, column| self.integral([row, column], [None; 2]))
    }

    /// For each two axes, the forces along the first from motion along the second. Each has a row for each function.
    pub fn stiffness(&self, lame: Lame) -> [[Mat<f64>; 3]; 3] {
        let count = self.functions.len();
        let slopes =
            |a, b| Mat::from_fn(count, count, |row, column| self.integral([row, column], [Some(a), Some(b)]));
        let [xy, xz, yz] = [slopes(0, 1), slopes(0, 2), slopes(1, 2)];
        let [yx, zx, zy] = [&xy, &xz, &yz].map(|slopes| slopes.transpose().to_owned());
        let slopes = [[slopes(0, 0), xy, xz], [yx, slopes(1, 1), yz], [zx, zy, slopes(2, 2)]];
        let trace = &slopes[0][0] + &slopes[1][1] + &slopes[2][2];
        let entry = |a: usize, b: usize, at: (usize, usize)| {
            lame.first * slopes[a][b][at]
                + lame.second * (slopes[b][a][at] + if a == b { trace[at] } else { 0.0 })
        };
        [0, 1, 2]
            .map(|a| [0, 1, 2].map(|b| Mat::from_fn(count, count, |row, column| entry(a, b, (row, column)))))
    }

    /// The integral of the product of two functions, each of which may be differentiated along an axis.
    #[inline]
    fn integral(&self, pair: [usize; 2], slopes: [Option<usize>; 2]) -> f64 {
        let factor = |which: usize, axis: usize| {
            2 * self.functions[pair[which]][axis] + usize::from(slopes[which] == Some(axis))
        };
        let along = |axis: usize| factor(0, axis) * 2 * FACTORS + factor(1, axis);
        let partial = &self.partial[along(0) * PRODUCTS + along(1)];
        let sum: f64 = partial.iter().zip(&self.products[along(2)]).map(|(a, b)| a * b).sum();
        let per_length = |which: usize| slopes[which].map_or(1.0, |axis| 2.0 / self.sides[axis]);
        sum * per_length(0) * per_length(1) * self.sides.element_product()
    }
}

/// The coefficients of one of the [`PRODUCTS`].
fn product(index: usize) -> Powers {
    let [first, second] = [index / (2 * FACTORS), index % (2 * FACTORS)]
        .map(|factor| coefficients(factor / 2, factor % 2 == 1));
    let mut product = [0.0; POWERS];
    for (power, a) in first.iter().enumerate() {
        for (other, b) in second.iter().enumerate() {
            product[power + other] += a * b;
        }
    }
    product
}

/// A stiffness as one matrix, with the rows for each axis after those for the last.
pub fn stacked(stiffness: &[[Mat<f64>; 3]; 3]) -> Mat<f64> {
    let count = stiffness[0][0].nrows();
    Mat::from_fn(3 * count, 3 * count, |row, column| {
        stiffness[row / count][column / count][(row % count, column % count)]
    })
}
