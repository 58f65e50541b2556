// Draws models and the canvas. Light is worked out for each vertex, so a pixel costs little.

struct Globals {
    clip_from_world: mat4x4f,
    sun_from_world: mat4x4f,
    eye: vec4f,
    // w is the side of a texel of the shadow map, in metres.
    to_sun: vec4f,
    sun: vec4f,
    ambient: vec4f,
}

@group(0) @binding(0) var<uniform> globals: Globals;
// Four texels for each model: its axes and its origin. The first w is its opacity, and the second 1 if it is lit.
@group(0) @binding(1) var models: texture_2d<f32>;
@group(0) @binding(2) var shadow_map: texture_depth_2d;
@group(0) @binding(3) var shadow_sampler: sampler_comparison;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) colour: vec4f,
    @location(3) model: u32,
}

struct Shaded {
    @builtin(position) clip: vec4f,
    // The colour where no sun falls.
    @location(0) shade: vec4f,
    // What the sun adds when it is overhead, and in w the cosine of its angle.
    @location(1) sun: vec4f,
    // The place in the shadow map, and the depth there.
    @location(2) in_map: vec3f,
}

fn model_at(index: u32) -> mat4x4f {
    let across = textureDimensions(models).x;
    let first = vec2u(index * 4u % across, index * 4u / across);
    return mat4x4f(
        textureLoad(models, first, 0),
        textureLoad(models, first + vec2u(1u, 0u), 0),
        textureLoad(models, first + vec2u(2u, 0u), 0),
        textureLoad(models, first + vec2u(3u, 0u), 0),
    );
}

// Burley's diffuse term at full roughness, by which a matte surface brightens at a grazing angle.
fn grazing(normal: vec3f, to_eye: vec3f) -> f32 {
    let gain = 0.5 + dot(globals.to_sun.xyz, to_eye);
    let slant = 1.0 - saturate(vec2f(dot(normal, globals.to_sun.xyz), dot(normal, to_eye)));
    let factors = 1.0 + gain * slant * slant * slant * slant * slant;
    return factors.x * factors.y;
}

@vertex
fn seen_by_camera(vertex: Vertex) -> Shaded {
    let model = model_at(vertex.model);
    let at = (model * vec4f(vertex.position, 1.0)).xyz;
    var out: Shaded;
    out.clip = globals.clip_from_world * vec4f(at, 1.0);
    out.shade = vertex.colour * vec4f(1.0, 1.0, 1.0, model[0].w);
    if model[1].w > 0.0 {
        // The cofactors keep a normal square to its face when a limb is stretched.
        let x = model[0].xyz;
        let y = model[1].xyz;
        let z = model[2].xyz;
        let normal = normalize(mat3x3f(cross(y, z), cross(z, x), cross(x, y)) * vertex.normal);
        let sun = vertex.colour.rgb * globals.sun.rgb * grazing(normal, normalize(globals.eye.xyz - at));
        out.sun = vec4f(sun, dot(normal, globals.to_sun.xyz));
        out.shade *= globals.ambient;
        // Lifted off its surface, so that the surface does not shadow itself.
        let lifted = at + normal * 2.5 * globals.to_sun.w + globals.to_sun.xyz * 0.02;
        let by_sun = (globals.sun_from_world * vec4f(lifted, 1.0)).xyz;
        out.in_map = by_sun * vec3f(0.5, -0.5, 1.0) + vec3f(0.5, 0.5, 0.0);
    }
    return out;
}

@vertex
fn seen_by_sun(vertex: Vertex) -> @builtin(position) vec4f {
    return globals.sun_from_world * vec4f((model_at(vertex.model) * vec4f(vertex.position, 1.0)).xyz, 1.0);
}

fn under_sun(in: Shaded, share: f32) -> vec4f {
    return in.shade + vec4f(in.sun.rgb * max(in.sun.w, 0.0) * share, 0.0);
}

@fragment
fn unshadowed(in: Shaded) -> @location(0) vec4f {
    return under_sun(in, 1.0);
}

@fragment
fn shadowed(in: Shaded) -> @location(0) vec4f {
    if in.sun.w <= 0.0 || any(in.in_map != saturate(in.in_map)) {
        return under_sun(in, 1.0);
    }
    // Nine filtered samples, weighted like a tent, soften the edge.
    let texel = 1.0 / vec2f(textureDimensions(shadow_map));
    var share = 0.0;
    for (var y = -1.0; y <= 1.0; y += 1.0) {
        for (var x = -1.0; x <= 1.0; x += 1.0) {
            let at = in.in_map.xy + vec2f(x, y) * texel;
            let weight = (2.0 - abs(x)) * (2.0 - abs(y)) / 16.0;
            share += weight * textureSampleCompareLevel(shadow_map, shadow_sampler, at, in.in_map.z);
        }
    }
    return under_sun(in, share);
}
