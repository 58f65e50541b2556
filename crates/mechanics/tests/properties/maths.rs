//! The maths is held to f64, within its stated error and over its whole stated range.

use coyote_mechanics::{Fx, Vec3};
use fastrand::Rng;
use fixed::types::I16F16;

use crate::cases;

const STEP: f64 = 1.0 / 65_536.0;

/// Up to `most` either way. Every size is as likely as every other, and the ends come up too.
fn number(rng: &mut Rng, most: Fx) -> Fx {
    let bits = if rng.u8(..16) == 0 {
        most.to_bits()
    } else {
        rng.i32(0..=most.to_bits()) >> rng.u32(..31)
    };
    Fx::from_bits(if rng.bool() { bits } else { -bits })
}

fn vector(rng: &mut Rng) -> (Vec3, glam::DVec3) {
    let parts = [(); 3].map(|()| number(rng, Fx::int(16_000)));
    (parts.into(), parts.map(Fx::to_f64).into())
}

/// `ours` must not panic if the `exact` result is in range.
#[track_caller]
fn assert_near(steps: f64, exact: f64, ours: impl FnOnce() -> Fx) {
    if exact.abs() <= Fx::MAX.to_f64() {
        let ours = ours();
        assert!((ours.to_f64() - exact).abs() <= (steps + 1e-4) * STEP, "{ours} should be {exact}");
    }
}

#[test]
fn numbers_agree_with_f64() {
    for mut rng in cases(100_000) {
        let (a, b, c) =
            (number(&mut rng, Fx::MAX), number(&mut rng, Fx::MAX), number(&mut rng, Fx::MAX));
        let (x, y, z) = (a.to_f64(), b.to_f64(), c.to_f64());
        assert_near(0.0, x + y, || a + b);
        assert_near(0.0, x - y, || a - b);
        assert_near(0.5, x * y, || a * b);
        assert_near(0.5, x / y, || a / b);
        assert_near(0.5, x * y / z, || a.scale(b, c));
        assert_near(1.0, x.max(0.0).sqrt(), || a.sqrt());
        assert_near(1.0, x.to_radians().sin(), || a.sin());
        assert_near(1.0, x.to_radians().cos(), || a.cos());
        assert_near(1.0, x.clamp(-1.0, 1.0).acos().to_degrees(), || a.acos());
        assert_near(1.0, x.atan2(y).to_degrees(), || a.atan2(b));
    }
}

#[test]
fn vectors_agree_with_f64() {
    for mut rng in cases(50_000) {
        let ((a, x), (b, y), angle) =
            (vector(&mut rng), vector(&mut rng), number(&mut rng, Fx::MAX));
        let parts = |steps, exact: glam::DVec3, ours: Vec3| {
            (0..3).for_each(|axis| assert_near(steps, exact[axis], || <[Fx; 3]>::from(ours)[axis]));
        };
        assert_near(1.0, x.length(), || a.length());
        assert_near(0.5, x.dot(y).clamp(-Fx::MAX.to_f64(), Fx::MAX.to_f64()), || a.dot(b));
        assert_near(1.0, x.dot(y).max(0.0).sqrt(), || a.wide_dot(b).sqrt());
        parts(1.0, x.normalize_or_zero(), a.direction().unwrap_or_default());
        parts(0.5 + 1.5 * x.length(), x.rotate_y(angle.to_f64().to_radians()), a.turned(angle));
        if x.length() * y.length() < 32_767.0 {
            parts(0.5, x.cross(y), a.cross(b));
        }
        let limit = b.x.abs();
        assert_near(3.0, x.length().min(limit.to_f64()), || a.at_most(limit).length());
    }
}

#[test]
fn floats_round_as_in_the_fixed_crate_and_text_reads_back_the_same() {
    for (mut rng, fraction) in cases(65_536).zip((0..65_536).cycle()) {
        let bits = i32::from(rng.i16(..) >> rng.u32(..16)) << 16 | fraction;
        let (ours, theirs) = (Fx::from_bits(bits), I16F16::from_bits(bits));
        assert_eq!(format!("{ours:+9.2}"), format!("{theirs:+9.2}"));
        assert_eq!(Fx::from_f64(ours.to_string().parse().unwrap()), ours.max(-Fx::MAX));
        let typed = f64::from(rng.i32(-99_999..99_999)) / 1000.0;
        assert_eq!(Fx::from_f64(typed).to_string(), typed.to_string());
        let between = ours.to_f64() + STEP * [0.5, rng.f64()][rng.usize(..2)];
        assert_eq!(Fx::from_f64(between).to_bits(), I16F16::saturating_from_num(between).to_bits());
    }
    assert_eq!([f64::NAN, f64::INFINITY, -1e9].map(Fx::from_f64), [Fx::ZERO, Fx::MAX, -Fx::MAX]);
}

#[test]
#[cfg(feature = "glam")]
fn a_vector_near_the_origin_comes_back_whole_from_glam() {
    for mut rng in cases(1000) {
        let ours = Vec3::from([(); 3].map(|()| number(&mut rng, Fx::int(256))));
        assert_eq!(Vec3::from(glam::Vec3::from(ours)), ours);
    }
}

#[test]
#[cfg(feature = "fixed")]
fn a_conversion_to_a_narrower_integer_clamps() {
    assert_eq!((Fx::int(-3).to_num::<u32>(), Fx::int(300).to_num::<u8>()), (0, 255));
}
