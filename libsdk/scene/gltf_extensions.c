/* Which extensions a file may use. */
#include "scene/reader.h"

/* `starts` has spaces between. */
static bool starts_with_any(RiftStr name, const char *starts)
{
	for (RiftStr rest = rift_str(starts), start; rift_str_split(&rest, ' ', &start);)
		if (rift_str_starts_with(name, start))
			return true;
	return false;
}

/* Those of materials and textures are handed on with their references renumbered. */
static bool is_understood(RiftStr name)
{
	return starts_with_any(name, "KHR_materials_ EXT_materials_ KHR_texture_ EXT_texture_ MSFT_texture_dds "
	                             "KHR_lights_punctual KHR_mesh_quantization EXT_mesh_gpu_instancing "
	                             "EXT_meshopt_compression KHR_meshopt_compression KHR_animation_pointer "
	                             "KHR_node_visibility KHR_xmp MSFT_lod");
}

/* These name accessors, views, images, meshes or nodes, all of which get new numbers. */
static bool refers_by_number(RiftStr name)
{
	return starts_with_any(name, "CESIUM_primitive_outline EXT_lights_ies EXT_lights_image_based EXT_mesh_manifold "
	                             "EXT_mesh_primitive_ GRIFFEL_bim_data KHR_interactivity MPEG_ NV_materials_mdl");
}

static bool is_draco(RiftStr name)
{
	return rift_str_is(name, "KHR_draco_mesh_compression");
}

static void refuse(const RiftGltf *gltf, RiftStr name, RiftTask *task)
{
	RiftDiagnostic *refusal = rift_report(task, RIFT_DIAG_UNSUPPORTED_SCENE, (RiftPlace){.file = gltf->name},
	                                      "the file needs the extension %s, which riftmod cannot read", name.data);
	if (is_draco(name))
		rift_help(task, refusal,
		          "export without Draco compression: in Blender's glTF exporter, untick Data > Compression "
		          "(Geometry > Compression before 3.5)");
	else
		rift_help(task, refusal, "export again with the option that writes this extension turned off");
}

static void report_unread(const RiftGltf *gltf, RiftStr name, RiftTask *task)
{
	RiftDiagnostic *notice = rift_report(task, RIFT_DIAG_UNREAD_EXTENSION, (RiftPlace){.file = gltf->name},
	                                     "%s is handed on unread, except on meshes that are merged", name.data);
	if (!refers_by_number(name))
		return;
	rift_set_severity(task, notice, RIFT_WARNING);
	rift_help(task, notice, "it refers to other parts of the file by numbers that change, so export without it");
}

bool rift_gltf_check_extensions(const RiftGltf *gltf, RiftTask *task)
{
	bool is_readable = true;
	for (size_t i = 0; i < gltf->extensions_required.count; i++)
		if (!is_understood(gltf->extensions_required.items[i]))
		{
			refuse(gltf, gltf->extensions_required.items[i], task);
			is_readable = false;
		}
	/* Where Draco is not required, the file has the same meshes uncompressed as well. */
	for (size_t i = 0; is_readable && i < gltf->extensions_used.count; i++)
		if (!is_understood(gltf->extensions_used.items[i]) && !is_draco(gltf->extensions_used.items[i]))
			report_unread(gltf, gltf->extensions_used.items[i], task);
	return is_readable;
}
