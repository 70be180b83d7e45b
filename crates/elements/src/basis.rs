//! The polynomials from which the motion in a brick is built. Across the brick, each coordinate runs from -1 to 1.
//!
//! Along one axis there are two ramps, which are 1 at one face and 0 at the other, and bulges of each higher degree,
//! which are 0 at both. A product of three of these belongs to a corner, an edge or a face of the brick, and neighbours
//! stay joined by sharing it. Products whose bulges have too high a degree between them are left out, which saves over
//! half of the unknowns and costs little accuracy.

use glam::DVec3;

/// The highest degree that an element may have.
pub const MOST_DEGREE: usize = 4;
/// How many polynomials there are along an axis.
pub const FACTORS: usize = MOST_DEGREE + 1;

/// Their coefficients, from the constant up. The bulges are integrals of Legendre's polynomials, so their slopes are
/// orthogonal.
const POLYNOMIALS: [[f64; FACTORS]; FACTORS] = [
    [0.5, -0.5, 0.0, 0.0, 0.0],
    [0.5, 0.5, 0.0, 0.0, 0.0],
    [-0.5, 0.0, 0.5, 0.0, 0.0],
    [0.0, -0.5, 0.0, 0.5, 0.0],
    [0.125, 0.0, -0.75, 0.0, 0.625],
];

/// A product of three polynomials, by their numbers along x, y and z.
pub type Function = [usize; 3];

/// All the functions of an element of this degree.
pub fn functions(degree: usize) -> Vec<Function> {
    let all = (0..FACTORS.pow(3))
        .map(|index| [index / (FACTORS * FACTORS), index / FACTORS % FACTORS, index % FACTORS]);
    all.filter(|function| bulge_degree(function) <= degree).collect()
}

pub fn bulge_degree(function: &Function) -> usize {
    function.iter().filter(|&&factor| is_bulge(factor)).sum()
}

/// A bulge's number is its degree.
pub fn is_bulge(factor: usize) -> bool {
    factor >= 2
}

/// The coefficients of one polynomial, or of its slope.
pub fn coefficients(factor: usize, is_slope: bool) -> [f64; FACTORS] {
    let polynomial = POLYNOMIALS[factor];
    if !is_slope {
        return polynomial;
    }
    std::array::from_fn(|power| polynomial.get(power + 1).map_or(0.0, |next| next * (power + 1) as f64))
}

/// The value of each function at a point.
pub fn values(functions: &[Function], point: DVec3) -> impl Iterator<Item = f64> {
    let value =
        |polynomial: [f64; FACTORS], at: f64| polynomial.iter().rev().fold(0.0, |sum, part| sum * at + part);
    let [xs, ys, zs] = point.to_array().map(|at| POLYNOMIALS.map(|polynomial| value(polynomial, at)));
    functions.iter().map(move |&[x, y, z]| xs[x] * ys[y] * zs[z])
}

/// One polynomial over the lower or the upper half of its brick, as a blend of that half's own polynomials.
pub fn over_half(factor: usize, is_upper: bool) -> [f64; FACTORS] {
    // Horner's rule, with the whole's coordinate written in terms of the half's.
    let middle = if is_upper { 0.5 } else { -0.5 };
    let mut rest = [0.0; FACTORS];
    for coefficient in POLYNOMIALS[factor].into_iter().rev() {
        let carried = |power: usize| if power == 0 { coefficient } else { rest[power - 1] / 2.0 };
        rest = std::array::from_fn(|power| middle * rest[power] + carried(power));
    }

    let mut blend = [0.0; FACTORS];
    for bulge in (2..FACTORS).rev() {
        blend[bulge] = rest[bulge] / POLYNOMIALS[bulge][bulge];
        rest = std::array::from_fn(|power| rest[power] - blend[bulge] * POLYNOMIALS[bulge][power]);
    }
    blend[0] = rest[0] - rest[1];
    blend[1] = rest[0] + rest[1];
    blend
}
