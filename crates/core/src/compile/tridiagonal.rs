//! Eigenvalues of a symmetric tridiagonal matrix, by QR steps with Wilkinson's shift.
//!
//! nalgebra returns whole eigenvectors, at cubic cost. Tuning needs only a few of their components.

/// Each eigenvalue usually needs two or three.
const MAX_STEPS_PER_VALUE: usize = 30;

/// Returns the eigenvalues, in no order. Each of `rows` is replaced by its dot products with the
/// matching eigenvectors. `couplings[i]` joins entries `i` and `i + 1`.
pub(super) fn diagonalise(mut values: Vec<f64>, mut couplings: Vec<f64>, rows: &mut [Vec<f64>]) -> Vec<f64> {
    let negligible = f64::EPSILON * values.iter().chain(&couplings).fold(0.0, |most, x| x.abs().max(most));
    let mut last = values.len().saturating_sub(1);
    for _ in 0..MAX_STEPS_PER_VALUE * values.len() {
        while last > 0 && couplings[last - 1].abs() <= negligible {
            last -= 1;
        }
        if last == 0 {
            break;
        }
        let first = (0..last).rev().find(|&i| couplings[i].abs() <= negligible).map_or(0, |i| i + 1);
        qr_step(&mut values, &mut couplings, rows, first, last);
    }
    values
}

/// One implicit QR step on the entries from `first` to `last`. Each rotation chases a bulge one place further down.
fn qr_step(values: &mut [f64], couplings: &mut [f64], rows: &mut [Vec<f64>], first: usize, last: usize) {
    let half_gap = (values[last - 1] - values[last]) / 2.0;
    let corner = couplings[last - 1];
    let root = (half_gap * half_gap + corner * corner).sqrt().copysign(half_gap);
    let shift = values[last] - corner * corner / (half_gap + root);

    let mut pivot = values[first] - shift;
    let mut bulge = couplings[first];
    for i in first..last {
        let radius = (pivot * pivot + bulge * bulge).sqrt();
        let (cos, sin) = if radius > 0.0 { (pivot / radius, bulge / radius) } else { (1.0, 0.0) };
        if i > first {
            couplings[i - 1] = radius;
        }
        let [upper, coupling, lower] = [values[i], couplings[i], values[i + 1]];
        values[i] = cos * cos * upper + 2.0 * cos * sin * coupling + sin * sin * lower;
        values[i + 1] = upper + lower - values[i];
        couplings[i] = cos * sin * (lower - upper) + (cos * cos - sin * sin) * coupling;
        if i + 1 < last {
            pivot = couplings[i];
            bulge = sin * couplings[i + 1];
            couplings[i + 1] *= cos;
        }
        for row in rows.iter_mut() {
            let [left, right] = [row[i], row[i + 1]];
            row[i] = cos * left + sin * right;
            row[i + 1] = cos * right - sin * left;
        }
    }
}
