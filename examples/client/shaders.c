#include "shaders.h"

/* clang-format off */
#define GLSL(...) #__VA_ARGS__
#define VALUE_OF(macro) GLSL(macro)

#define SKY GLSL( \
	const vec3 horizon = vec3(0.72, 0.80, 0.88), zenith = vec3(0.16, 0.36, 0.78); \
	vec3 to_srgb(vec3 colour) { return pow(colour, vec3(1.0 / 2.2)); })

#define BASE_COLOUR GLSL( \
	in vec3 position, normal; \
	in vec2 uv; \
	in vec4 colour; \
	uniform sampler2D image; \
	uniform bool has_image; \
	uniform vec4 factor; \
	uniform float alpha_cutoff; \
	vec4 base_colour() \
	{ \
		vec4 base = factor * colour * (has_image ? texture(image, uv) : vec4(1)); \
		if (base.a < alpha_cutoff) \
			discard; \
		return base; \
	})

static const char mesh_vertex[] = "const int max_instances = " VALUE_OF(MAX_INSTANCES) ";" GLSL(
	layout(location = 0) in vec3 in_position;
	layout(location = 1) in vec3 in_normal;
	layout(location = 2) in vec2 in_uv;
	layout(location = 3) in vec4 in_colour;
	uniform mat4 projection, models[max_instances];
	uniform mat3x2 uv_transform;
	out vec3 position, normal;
	out vec2 uv;
	out vec4 colour;
	void main()
	{
		mat4 model = models[gl_InstanceID];
		position = (model * vec4(in_position, 1)).xyz;
		normal = transpose(inverse(mat3(model))) * in_normal;
		uv = uv_transform * vec3(in_uv, 1);
		colour = in_colour;
		gl_Position = projection * vec4(position, 1);
	});

static const char surface_fragment[] = SKY BASE_COLOUR GLSL(
	uniform sampler2DShadow shadows;
	uniform mat4 shadow_projection;
	uniform vec3 to_sun, tint, emissive, forward;
	uniform bool is_unlit, is_faded;
	uniform float indoors;
	out vec4 pixel;

	float sunlight(vec3 facing)
	{
		vec3 at = (shadow_projection * vec4(position + 0.12 * facing, 1)).xyz * 0.5 + 0.5;
		vec2 texel = 1.0 / vec2(textureSize(shadows, 0));
		float lit = 0.0;
		for (int i = 0; i < 4; i++)
			lit += texture(shadows, at + vec3((vec2(i % 2, i / 2) - 0.5) * texel, -0.0001)) / 4.0;
		float outside = smoothstep(0.45, 0.5, max(abs(at.x - 0.5), abs(at.y - 0.5)));
		return mix(lit, 1.0, outside) * max(dot(facing, to_sun), 0.0);
	}

	bool is_in_dithered_hole()
	{
		float noise = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584))));
		return noise > max(smoothstep(0.15, 0.3, length(normalize(position) - forward)), 0.1);
	}

	void main()
	{
		vec3 flat_normal = normalize(cross(dFdx(position), dFdy(position)));
		vec4 base = base_colour();
		if (is_faded && is_in_dithered_hole())
			discard;
		vec3 facing = normal == vec3(0) ? flat_normal : normalize(gl_FrontFacing ? normal : -normal);
		vec3 ambient = mix(vec3(0.30, 0.27, 0.23), vec3(0.36, 0.43, 0.56), facing.y * 0.5 + 0.5);
		float lamp = max(dot(facing, -normalize(position)), 0.0) * 1.2 / (1.0 + dot(position, position) / 120.0);
		ambient = mix(ambient, 0.4 * ambient + vec3(1.0, 0.85, 0.65) * lamp, indoors);
		vec3 light = is_unlit ? vec3(1) : ambient + vec3(1.0, 0.89, 0.70) * sunlight(facing);
		vec3 shaded = base.rgb * tint * light + emissive;
		pixel = vec4(to_srgb(mix(horizon, shaded, exp(-length(position) / 2500.0))), base.a);
	});

static const char shadow_fragment[] = BASE_COLOUR GLSL(
	void main()
	{
		base_colour();
	});

static const char sky_vertex[] = GLSL(
	uniform mat4 projection;
	out vec4 far_point;
	void main()
	{
		gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
		far_point = inverse(projection) * gl_Position;
	});

static const char sky_fragment[] = SKY GLSL(
	in vec4 far_point;
	uniform vec3 to_sun;
	out vec4 pixel;
	void main()
	{
		vec3 direction = normalize(far_point.xyz);
		float glow = pow(max(dot(direction, to_sun), 0.0), 300.0);
		pixel = vec4(to_srgb(mix(horizon, zenith, pow(max(direction.y, 0.0), 0.6)) + glow), 1);
	});

static const char overlay_vertex[] = GLSL(
	layout(location = 0) in vec2 in_position;
	uniform vec2 offset, screen;
	void main()
	{
		gl_Position = vec4(((in_position + offset) / screen * 2.0 - 1.0) * vec2(1, -1), 0, 1);
	});

static const char overlay_fragment[] = GLSL(
	uniform vec3 colour;
	out vec4 pixel;
	void main()
	{
		pixel = vec4(colour, 1);
	});
/* clang-format on */

GLuint shader_for_surfaces(void)
{
	return gl_program(mesh_vertex, surface_fragment);
}

GLuint shader_for_shadows(void)
{
	return gl_program(mesh_vertex, shadow_fragment);
}

GLuint shader_for_sky(void)
{
	return gl_program(sky_vertex, sky_fragment);
}

GLuint shader_for_overlay(void)
{
	return gl_program(overlay_vertex, overlay_fragment);
}
