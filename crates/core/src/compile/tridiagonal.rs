//! Eigenvalues of a symmetric tridiagonal matrix, by QR steps with Wilkinson's shift.
//!
//! Libraries return whole eigenvectors, at cubic cost. Tuning needs only a few of their components.

/// Returns the eigenvalues, in no order. Each of `rows` is replaced by its dot products with the
/// matching eigenvectors. `couplings[i]` joins entries `i` and `i + 1`.
pub(super) fn diagonalise(mut values: Vec<f64>, mut couplings: Vec<f64>, rows: &mut [Vec<f64>]) -> Vec<f64> {
    let negligible = f64::EPSILON * values.iter().chain(&couplings).fold(0.0, |most, x| x.abs().max(most));
    let mut last = values.len().saturating_sub(1);
    for _ in 0..30 * values.len() {
        while last > 0 && couplings[last - 1].abs() <= negligible {
            last -= 1;
        }
        if last == 0 {
            break;
        }
        let first = (0..last).rev().find(|&i| couplings[i].abs() <= negligible).map_or(0, |i| i + 1);

        let (gap, corner) = ((values[last - 1] - values[last]) / 2.0, couplings[last - 1]);
        let shift =
            values[last] - corner * corner / (gap + (gap * gap + corner * corner).sqrt().copysign(gap));
        let (mut pivot, mut bulge) = (values[first] - shift, couplings[first]);
        for i in first..last {
            let radius = (pivot * pivot + bulge * bulge).sqrt();
            let (cos, sin) = if radius > 0.0 { (pivot / radius, bulge / radius) } else { (1.0, 0.0) };
            if i > first {
                couplings[i - 1] = radius;
            }
            let (a, b, c) = (values[i], couplings[i], values[i + 1]);
            values[i] = cos * cos * a + 2.0 * cos * sin * b + sin * sin * c;
            values[i + 1] = a + c - values[i];
            couplings[i] = cos * sin * (c - a) + (cos * cos - sin * sin) * b;
            if i + 1 < last {
                (pivot, bulge) = (couplings[i], sin * couplings[i + 1]);
                couplings[i + 1] *= cos;
            }
            for row in rows.iter_mut() {
                (row[i], row[i + 1]) = (cos * row[i] + sin * row[i + 1], cos * row[i + 1] - sin * row[i]);
            }
        }
    }
    values
}
