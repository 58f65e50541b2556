// Draws the UI's quads. Each is a box with rounded corners, or its rim, and may show a picture.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;

struct Corner {
    // In clip space, and then in the picture. A quad with no picture is outside it.
    @location(0) places: vec4f,
    @location(1) colour: vec4f,
    // The pixels from the box's centre, and then from there to its edges.
    @location(2) in_box: vec4f,
    // The radius of the corners, and the width of the rim or 0.
    @location(3) edge: vec2f,
}

struct Pixel {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) colour: vec4f,
    @location(2) in_box: vec4f,
    @location(3) edge: vec2f,
}

@vertex
fn place(corner: Corner) -> Pixel {
    return Pixel(vec4f(corner.places.xy, 1.0, 1.0), corner.places.zw, corner.colour, corner.in_box, corner.edge);
}

@fragment
fn shade(pixel: Pixel) -> @location(0) vec4f {
    var colour = pixel.colour;
    if pixel.uv.x > -0.5 {
        colour *= textureSampleLevel(picture, picture_sampler, pixel.uv, 0.0);
    }
    let past_core = abs(pixel.in_box.xy) - pixel.in_box.zw + pixel.edge.x;
    let inside = pixel.edge.x - length(max(past_core, vec2f())) - min(max(past_core.x, past_core.y), 0.0);
    let depth = select(inside, min(inside, pixel.edge.y - inside), pixel.edge.y > 0.0);
    return vec4f(colour.rgb, colour.a * saturate(depth + 0.5));
}
