//! Trigonometry in integers, since `std`'s differs between platforms. Angles are degrees.

use super::Fx;

const QUARTER_TURN: i64 = 90 << 16;
/// The series runs with 30 fraction bits, so that its error vanishes in the final rounding.
const UNIT: i64 = 1 << 30;
const HALF_PI: i64 = 1_686_629_713;

impl Fx {
    /// The sine of an angle in degrees.
    pub fn sin(self) -> Self {
        sine(self.to_bits().into())
    }

    /// The cosine of an angle in degrees.
    pub fn cos(self) -> Self {
        sine(QUARTER_TURN + i64::from(self.to_bits()))
    }

    /// The angle, from 0 to 180 degrees, whose cosine this is.
    pub(crate) fn acos(self) -> Self {
        let (mut low, mut high) = (Self::ZERO, Self::int(180));
        for _ in 0..20 {
            let middle = low.lerp(high, Self::HALF);
            if middle.cos() > self { low = middle } else { high = middle }
        }
        high
    }
}

fn sine(angle: i64) -> Fx {
    let in_turn = angle.rem_euclid(4 * QUARTER_TURN);
    let in_half = in_turn % (2 * QUARTER_TURN);
    let radians = in_half.min(2 * QUARTER_TURN - in_half) * HALF_PI / QUARTER_TURN;
    let square = radians * radians / UNIT;
    // Taylor's series to the 11th power, in Horner's form.
    let series = [110, 72, 42, 20, 6].iter().fold(UNIT, |sum, term| UNIT - square * sum / UNIT / term);
    let size = Fx::from_bits(((radians * series / UNIT + (1 << 13)) >> 14) as i32);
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

    #[test]
    fn acos_undoes_cos() {
        for degrees in (5..=175).map(Fx::int) {
            assert!((degrees.cos().acos() - degrees).abs() < Fx::ratio(1, 50), "{degrees}");
        }
    }
}
