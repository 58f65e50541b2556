// Draws the UI's quads. Each is a box with rounded corners, or its rim, and may show a picture.

@group(0) @binding(0) var smooth_sampler: sampler;
@group(0) @binding(1) var picture_0: texture_2d<f32>;
@group(0) @binding(2) var picture_1: texture_2d<f32>;
@group(0) @binding(3) var picture_2: texture_2d<f32>;
@group(0) @binding(4) var picture_3: texture_2d<f32>;
@group(0) @binding(5) var picture_4: texture_2d<f32>;
@group(0) @binding(6) var picture_5: texture_2d<f32>;
@group(0) @binding(7) var picture_6: texture_2d<f32>;
@group(0) @binding(8) var picture_7: texture_2d<f32>;

struct Corner {
    // In clip space, and then in the picture's texels.
    @location(0) places: vec4f,
    @location(1) colour: vec4f,
    // The pixels from the box's centre, and then from there to its edges.
    @location(2) in_box: vec4f,
    // The radius of the corners, and the width of the rim or 0.
    @location(3) edge: vec2f,
    // The picture's slot, which is past the last if there is none, and 1 if its texels are not blended.
    @location(4) picture: vec2u,
}

struct Pixel {
    @builtin(position) clip: vec4f,
    @location(0) texel: vec2f,
    @location(1) colour: vec4f,
    @location(2) in_box: vec4f,
    @location(3) edge: vec2f,
    @location(4) @interpolate(flat) picture: vec2u,
}

@vertex
fn place(corner: Corner) -> Pixel {
    let clip = vec4f(corner.places.xy, 1.0, 1.0);
    return Pixel(clip, corner.places.zw, corner.colour, corner.in_box, corner.edge, corner.picture);
}

// WebGL has no arrays of textures of different sizes.
fn read(slot: u32, at: vec2f) -> vec4f {
    var colour = vec4f(1.0);
    switch slot {
        case 0u: { colour = textureSampleLevel(picture_0, smooth_sampler, at / vec2f(textureDimensions(picture_0)), 0.0); }
        case 1u: { colour = textureSampleLevel(picture_1, smooth_sampler, at / vec2f(textureDimensions(picture_1)), 0.0); }
        case 2u: { colour = textureSampleLevel(picture_2, smooth_sampler, at / vec2f(textureDimensions(picture_2)), 0.0); }
        case 3u: { colour = textureSampleLevel(picture_3, smooth_sampler, at / vec2f(textureDimensions(picture_3)), 0.0); }
        case 4u: { colour = textureSampleLevel(picture_4, smooth_sampler, at / vec2f(textureDimensions(picture_4)), 0.0); }
        case 5u: { colour = textureSampleLevel(picture_5, smooth_sampler, at / vec2f(textureDimensions(picture_5)), 0.0); }
        case 6u: { colour = textureSampleLevel(picture_6, smooth_sampler, at / vec2f(textureDimensions(picture_6)), 0.0); }
        case 7u: { colour = textureSampleLevel(picture_7, smooth_sampler, at / vec2f(textureDimensions(picture_7)), 0.0); }
        default: {}
    }
    return colour;
}

@fragment
fn shade(pixel: Pixel) -> @location(0) vec4f {
    let at = select(pixel.texel, floor(pixel.texel) + 0.5, pixel.picture.y == 1u);
    let colour = pixel.colour * read(pixel.picture.x, at);
    let past_core = abs(pixel.in_box.xy) - pixel.in_box.zw + pixel.edge.x;
    let inside = pixel.edge.x - length(max(past_core, vec2f())) - min(max(past_core.x, past_core.y), 0.0);
    let depth = select(inside, min(inside, pixel.edge.y - inside), pixel.edge.y > 0.0);
    return vec4f(colour.rgb, colour.a * saturate(depth + 0.5));
}
