//! A link as a picture that a phone's camera can read.

use bevy::image::ImageSampler;
use bevy::prelude::*;
use qrcode::{EcLevel, QrCode};

/// The light border that a reader needs, in modules.
const QUIET_ZONE: usize = 4;

/// The QR code of `link`, with one pixel for each module, or `None` if the link is too long.
pub(super) fn picture(link: &str) -> Option<Image> {
    let code = QrCode::with_error_correction_level(link, EcLevel::L).ok()?;
    let inside = QUIET_ZONE..QUIET_ZONE + code.width();
    let side = code.width() + 2 * QUIET_ZONE;
    let shade = |x, y| {
        if inside.contains(&x) && inside.contains(&y) {
            code[(x - QUIET_ZONE, y - QUIET_ZONE)].select(0, 255)
        } else {
            255
        }
    };
    let pixels = (0..side * side)
        .map(|at| shade(at % side, at / side))
        .flat_map(|shade| [shade, shade, shade, 255]);
    let image = crate::theme::image(UVec2::splat(side as u32), pixels.collect());
    Some(Image { sampler: ImageSampler::nearest(), ..image })
}
