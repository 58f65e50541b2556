//! Trigonometry in integers, since `std`'s differs between platforms. Angles are degrees.

use super::Fx;

const QUARTER_TURN: i64 = 90 << 16;
/// The series runs with 30 fraction bits, so that its error vanishes in the final rounding.
const UNIT: i64 = 1 << 30;
const HALF_PI: i64 = 1_686_629_713;
const TAN_OF_A_SIXTEENTH_TURN: i64 = 444_758_426;

impl Fx {
    /// The sine of any angle in degrees, to within a step.
    pub fn sin(self) -> Self {
        sine(self.to_bits().into())
    }

    /// The cosine of any angle in degrees, to within a step.
    pub fn cos(self) -> Self {
        sine(QUARTER_TURN + i64::from(self.to_bits()))
    }

    /// The angle, from 0 to 180 degrees, whose cosine this is, to within a step. Past 1 either way
    /// counts as 1.
    pub fn acos(self) -> Self {
        let cosine = i64::from(self.clamp(-Self::ONE, Self::ONE).to_bits()) << 14;
        bearing((UNIT * UNIT - cosine * cosine).isqrt(), cosine)
    }

    /// The angle from the x axis to the point (`x`, `self`), from -180 to 180 degrees, to within a
    /// step. That of the origin is 0.
    pub fn atan2(self, x: Self) -> Self {
        bearing(self.to_bits().into(), x.to_bits().into())
    }
}

fn bearing(y: i64, x: i64) -> Fx {
    let (short, long) = (y.abs().min(x.abs()), y.abs().max(x.abs()).max(1));
    let in_octant = arctangent(short * UNIT / long);
    let in_quadrant = if y.abs() > x.abs() { QUARTER_TURN - in_octant } else { in_octant };
    let size = if x < 0 { 2 * QUARTER_TURN - in_quadrant } else { in_quadrant };
    Fx::from_bits(if y < 0 { -size } else { size } as i32)
}

/// For a `slope` from 0 to 1.
fn arctangent(slope: i64) -> i64 {
    // The series is slow near 1, so a steep slope is measured from the diagonal.
    let (base, slope) = if slope > TAN_OF_A_SIXTEENTH_TURN {
        (HALF_PI / 2, (slope - UNIT) * UNIT / (slope + UNIT))
    } else {
        (0, slope)
    };
    let square = slope * slope / UNIT;
    let series = (0..10).rev().fold(0, |sum, term| UNIT / (2 * term + 1) - square * sum / UNIT);
    ((base + slope * series / UNIT) * QUARTER_TURN + HALF_PI / 2) / HALF_PI
}

fn sine(angle: i64) -> Fx {
    let in_turn = angle.rem_euclid(4 * QUARTER_TURN);
    let in_half = in_turn % (2 * QUARTER_TURN);
    let size = match in_half.min(2 * QUARTER_TURN - in_half) {
        0 => Fx::ZERO,
        QUARTER_TURN => Fx::ONE,
        acute => {
            let radians = acute * HALF_PI / QUARTER_TURN;
            let square = radians * radians / UNIT;
            // Taylor's series to the 11th power, in Horner's form.
            let series = [110, 72, 42, 20, 6]
                .iter()
                .fold(UNIT, |sum, term| UNIT - square * sum / UNIT / term);
            Fx::from_bits(((radians * series / UNIT + (1 << 13)) >> 14) as i32)
        }
    };
    if in_turn == in_half { size } else { -size }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn familiar_angles_are_exact() {
        assert_eq!(Fx::int(30).sin(), Fx::HALF);
        assert_eq!(Fx::int(-90).sin(), -Fx::ONE);
        assert_eq!(Fx::int(720).cos(), Fx::ONE);
        assert_eq!(Fx::int(120).cos(), -Fx::HALF);
        assert_eq!(Fx::int(45).cos().to_bits(), 46_341);
    }
}
