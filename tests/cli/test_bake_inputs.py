"""The forms that a scene comes in, and the errors for those that cannot be read."""
import base64
import json
import shutil
import struct
import subprocess
import unittest
from urllib.parse import quote

from baking import BakeTest, Scene, box_arrays, extent, png, signed_volume
from harness import native_only

CUBE_OBJ = """\
mtllib stone wall.mtl
o Cube
v -1 -1 -1
v 1 -1 -1
v 1 1 -1
v -1 1 -1
v -1 -1 1
v 1 -1 1
v 1 1 1
v -1 1 1
vt 0.25 0.25
usemtl Stone
f 4/1 3/1 2/1 1/1
f 5/1 6/1 7/1 8/1
f 1 2 6 5
f -5 -1 -2 \\
  -6
usemtl Glass
f 1 5 8 4 # a side
f 2 3 7 6
"""
CUBE_MTL = """\
newmtl Stone
Kd 0.5 0.25 1
map_Kd -s 2 2 1 C:\\Users\\artist\\Stone Wall.tga
newmtl Glass
d 0.25
"""
RED_TGA = struct.pack("<3B5x4H2B", 0, 0, 2, 0, 0, 1, 1, 24, 0) + bytes([0, 0, 255])


def one_box():
    scene = Scene()
    scene.node("DetailObject", mesh=scene.box())
    return scene


class GltfForms(BakeTest):
    def test_strips_and_fans(self):
        scene = Scene()
        corners = [0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1]
        primitives = [scene.primitive(corners, [0, 0, 0, 1, 2, 3], mode=5), scene.primitive(corners, [0, 1, 3, 2], mode=6)]
        scene.node("floors", mesh=scene.add("meshes", primitives=primitives), translation=[0, 6, 0])
        self.assertEqual([round(signed_volume([t]), 5) for t in self.bake(scene).triangles("high")], [1] * 4)

    def test_quantized_interleaved_and_sparse_positions(self):
        scene = Scene()
        scene.uses("KHR_mesh_quantization")
        stored = struct.pack("<3h2x3h2x3h", 0, 0, 0, -32768, 0, 0, 0, 0, 0)
        sparse = {"count": 1, "indices": {"bufferView": scene.view(b"\2"), "componentType": 5121},
                  "values": {"bufferView": scene.view(struct.pack("<3h", 0, 32767, 0))}}
        positions = scene.add("accessors", bufferView=scene.view(stored, byteStride=8), componentType=5122, type="VEC3",
                              count=3, normalized=True, sparse=sparse)
        mesh = scene.add("meshes", primitives=[{"attributes": {"POSITION": positions}}])
        scene.node("merged", mesh=mesh, scale=[3, 3, 3])
        scene.node("NoBake", mesh=mesh)
        baked = self.bake(scene)
        self.assertEqual(baked.triangles("high"), [[(0, 0, 0), (-3, 0, 0), (0, 3, 0)]])
        kept = baked.json["accessors"][baked.json["meshes"][0]["primitives"][0]["attributes"]["POSITION"]]
        self.assertEqual(baked.view(kept["bufferView"]), struct.pack("<3h2x3h2x3h2x", 0, 0, 0, -32768, 0, 0, 0, 32767, 0))
        self.assertEqual(baked.json["extensionsUsed"], ["KHR_mesh_quantization"])

    def test_each_gpu_instance_is_an_object(self):
        scene = Scene()
        scene.uses("EXT_mesh_gpu_instancing")
        attributes = {"TRANSLATION": scene.accessor([5, 0, 5, 25, 0, 5], "VEC3")}
        scene.node("trees", mesh=scene.box(), scale=[2, 2, 2], extensions={"EXT_mesh_gpu_instancing": {"attributes": attributes}})
        baked = self.bake(scene)
        self.assertEqual(baked.cells("high"), {(0, 0): 12, (1, 0): 12})
        self.assertNotIn("extensionsUsed", baked.json)

    @unittest.skipUnless(shutil.which("gltfpack"), "needs gltfpack")
    def test_meshopt_compression(self):
        self.write("plain.glb", one_box().glb())
        subprocess.run(["gltfpack", "-cc", "-i", "plain.glb", "-o", "packed.glb"], cwd=self.dir, check=True)
        baked = self.bake("packed.glb")
        self.assertAlmostEqual(signed_volume(baked.triangles("high")), 8, 2)
        self.assertNotIn("extensionsRequired", baked.json)

    def test_material_extensions_keep_their_textures(self):
        scene = Scene()
        scene.uses("KHR_materials_sheen", "KHR_texture_transform")
        scene.texture(png((1, 1, 1))), scene.texture(png((1, 1, 1)))
        sheen = {**scene.texture(png((2, 2, 2))), "extensions": {"KHR_texture_transform": {"rotation": 0.5}}}
        material = scene.add("materials", extensions={"KHR_materials_sheen": {"sheenColorTexture": sheen}})
        scene.node("DetailObject", mesh=scene.box(attributes={"TEXCOORD_0": [0] * 48}, material=material))
        baked = self.bake(scene)
        kept = baked.json["materials"][0]["extensions"]["KHR_materials_sheen"]["sheenColorTexture"]
        image = baked.json["images"][baked.json["textures"][kept["index"]]["source"]]
        self.assertEqual((baked.view(image["bufferView"]), kept["extensions"]), (png((2, 2, 2)), sheen["extensions"]))

    def test_only_the_default_scene_is_baked_and_the_others_are_named(self):
        scene = one_box()
        scene.json["scene"] = scene.add("scenes", nodes=[scene.add("nodes", mesh=0, translation=[40, 0, 9])])
        scene.json["scenes"][0]["name"] = "Workshop"
        self.assertEqual(self.bake(scene).cells("high"), {(1, 0): 12})
        self.assertIn("Workshop", self.messages("not-baked")[0])

    def test_an_accessor_with_no_data_is_given_none(self):
        scene = Scene()
        zeros = {"type": "VEC3", "componentType": 5126, "count": 3, "min": [0, 0, 0], "max": [1, 1, 1]}
        scene.node("NoBake", mesh=scene.add("meshes", primitives=[{"attributes": {"POSITION": scene.add("accessors", **zeros)}}]))
        self.assertEqual(self.bake(scene).json["accessors"], [zeros])

    def test_the_last_matrix_may_lack_its_padding(self):
        scene = Scene()
        primitive = scene.primitive([0, 0, 0, 1, 0, 0, 0, 1, 0])
        sparse = {"count": 1, "indices": {"bufferView": scene.view(b"\1"), "componentType": 5121},
                  "values": {"bufferView": scene.view(b"ef\0\0gh")}}
        primitive["attributes"]["_TURN"] = scene.add("accessors", bufferView=scene.view((b"ab\0\0cd\0\0" * 3)[:-2]),
                                                     componentType=5121, type="MAT2", count=3, sparse=sparse)
        scene.node("NoBake", mesh=scene.add("meshes", primitives=[primitive]))
        baked = self.bake(scene)
        self.assertEqual(baked.view(baked.json["accessors"][1]["bufferView"]), b"ab\0\0cd\0\0ef\0\0gh\0\0ab\0\0cd\0\0")
        scene.json["bufferViews"][-1]["byteLength"] -= 1
        self.refusal(self.write("a.glb", scene.glb()).name, "bad-scene", "past the end")

    def test_of_two_members_with_one_key_the_later_counts(self):
        scene = Scene()
        scene.node("DetailObject", mesh=scene.box(), twice=[90, 0, 90], translation=[40, 0, 9])
        scene.node("NoBake", again=[0], children=[])
        self.write("a.gltf", scene.gltf().replace("twice", "translation").replace("again", "children"))
        baked = self.bake("a.gltf")
        self.assertEqual((baked.cells("high"), baked.named("NoBake")), ({(1, 0): 12}, {"name": "NoBake"}))

    def test_tangents_without_normals_are_ignored(self):
        scene = Scene()
        material = scene.add("materials", normalTexture=scene.texture(png((128, 128, 255))))
        attributes = {"TANGENT": [1, 0, 0, 1] * 3, "TEXCOORD_0": [0] * 6}
        primitive = scene.primitive([0, 0, 0, 1, 0, 0, 0, 1, 0], None, attributes, material=material)
        scene.node("DetailObject", mesh=scene.add("meshes", primitives=[primitive]))
        [(_, merged)] = self.bake(scene).merged("high")
        self.assertEqual(list(merged["attributes"]), ["POSITION", "TEXCOORD_0"])

    def test_glass_that_is_merged_at_another_scale_is_told_of(self):
        for scale, count in (1, 0), (5, 1):
            scene = Scene()
            scene.uses("KHR_materials_volume")
            material = scene.add("materials", extensions={"KHR_materials_volume": {"thicknessFactor": 0.1}})
            scene.node("DetailObject", mesh=scene.box(material=material), scale=[scale] * 3)
            self.bake(scene)
            self.assertEqual(sum("thickness" in message for message in self.messages("not-baked")), count)

    def test_an_image_that_is_no_png_or_jpeg_is_named_by_its_extension(self):
        self.write("a.obj", CUBE_OBJ)
        for image, extension in (b"DDS " + bytes(124), "MSFT_texture_dds"), (b"RIFF\4\0\0\0WEBP", "EXT_texture_webp"):
            self.write("stone wall.mtl", "newmtl Stone\nmap_Kd stone.img\nnewmtl Glass\n")
            self.write("stone.img", image)
            baked = self.bake("a.obj").json
            self.assertEqual((baked["textures"], baked["extensionsUsed"]), ([{"extensions": {extension: {"source": 0}}}], [extension]))

    def test_a_texture_that_only_an_extension_names_keeps_its_seams_in_the_low_layer(self):
        def low_layer(image, extension=None):
            scene = Scene()
            texture = scene.texture(image)
            if extension:
                scene.uses(extension)
                scene.json["textures"] = [{"extensions": {extension: {"source": 0}}}]
            squares = [(x, z) for x in range(8) for z in range(8)]
            positions = [c for x, z in squares for u, v in ((0, 0), (0, 1), (1, 0), (1, 0), (0, 1), (1, 1))
                         for c in (3 * (x + u), 0, 3 * (z + v))]
            uvs = [c for x, z in squares for c in ((x // 4 + z // 4) % 2 * 0.8 + 0.1, 0.5) * 6]
            material = scene.add("materials", pbrMetallicRoughness={"baseColorTexture": texture})
            primitive = scene.primitive(positions, None, {"TEXCOORD_0": uvs}, material=material)
            scene.node("DetailObject", mesh=scene.add("meshes", primitives=[primitive]))
            return self.bake(scene, lod="auto").triangles("low")

        unreadable = low_layer(b"\x89PNG cut short")
        self.assertGreater(len(unreadable), 2)
        self.assertEqual(low_layer(b"RIFF\4\0\0\0WEBP", "EXT_texture_webp"), unreadable)

    def test_an_unread_extension_is_a_warning_if_its_references_break(self):
        scene = one_box()
        scene.uses("CESIUM_primitive_outline", "GODOT_single_root")
        self.bake(scene)
        self.assertEqual({d["message"].split()[0]: d["severity"] for d in self.diagnostics if d["code"] == "unread-extension"},
                         {"CESIUM_primitive_outline": "warning", "GODOT_single_root": "note"})

    def test_a_later_version_is_read_unless_it_forbids_that(self):
        scene = one_box()
        scene.json["asset"].update(version="2.1", minVersion="2.0")
        self.bake(scene)
        scene.json["asset"].update(minVersion="2.1")
        self.refusal(self.write("a.glb", scene.glb()).name, "unsupported-scene", "2.0")

    def test_text_as_windows_saves_it(self):
        scene = one_box()
        scene.node("Spawn", extras={"folder": "maps\\", "team name": "the reds"})
        clean = bytes(self.bake(scene).data)
        self.assertIn(b'{"folder":"maps\\\\","team name":"the reds"}', clean)
        for encoding in "utf-8-sig", "utf-16":
            self.write("a.GLTF", scene.gltf().replace("\n", "\r\n").encode(encoding))
            self.assertEqual(bytes(self.bake("a.GLTF").data), clean)


class Uris(BakeTest):
    def scene_naming(self, uri):
        scene = one_box()
        scene.add("images", uri=uri)
        return self.write("mod/maps/a.gltf", scene.gltf()).relative_to(self.dir).as_posix()

    def test_escapes_letter_case_and_backslashes(self):
        self.write("mod/maps/Art/stöne 100%.png", png((1, 2, 3)))
        for uri in "Art/st%C3%B6ne%20100%25.png", "art\\STÖNE 100%.PNG":
            baked = self.bake(self.scene_naming(uri))
            self.assertEqual(baked.view(baked.json["images"][0]["bufferView"]), png((1, 2, 3)))

    def test_data_uris_in_each_spelling(self):
        image = png((1, 2, 3))
        packed = base64.b64encode(image).decode()
        escaped = "".join(f"%{ord(letter):02x}" for letter in packed)
        for uri in "DATA:image/png;BASE64," + packed, "data:;base64," + escaped, "data:image/png," + quote(image):
            baked = self.bake(self.scene_naming(uri))
            self.assertEqual(baked.view(baked.json["images"][0]["bufferView"]), image)

    def test_an_escaped_nul_does_not_cut_a_name_short(self):
        self.write("mod/maps/a.png", png((1, 2, 3)))
        self.refusal(self.scene_naming("a.png%00.jpg"), "missing-scene-file")

    def test_the_root_is_the_scenes_folder_the_project_or_what_is_named(self):
        self.write("mod/art/a.png", png((1, 2, 3)))
        name = self.scene_naming("../art/a.png")
        self.refusal(name, "outside-folder", "--root")
        self.bake(name, "--root", "mod")
        self.write("mod/riftmod.json", {"id": "mod"})
        self.bake(name)

    def test_nothing_outside_is_read(self):
        outside = self.write("secret.png", png((1, 2, 3)))
        for uri in "../../secret.png", "%2e%2e/%2e%2e/secret.png", "..\\..\\secret.png", str(outside), outside.as_uri():
            self.refusal(self.scene_naming(uri), "outside-folder")

    @native_only
    def test_links_do_not_lead_out(self):
        name = self.scene_naming("link/secret.png")
        self.write("private/secret.png", png((1, 2, 3)))
        (self.dir / "mod/maps/link").symlink_to(self.dir / "private")
        self.refusal(name, "outside-folder")

    def test_a_missing_file_or_one_that_is_no_image(self):
        self.assertGreater(self.refusal(self.scene_naming("a.png"), "missing-scene-file", "a.png")["line"], 1)
        self.write("mod/maps/a.png", "not a picture")
        self.refusal(self.scene_naming("a.png"), "unsupported-scene", "PNG")


class BadScenes(BakeTest):
    def test_each_fault_is_named(self):
        faults = [
            ("accessors", 0, {"count": 25}, "past the end"),
            ("accessors", 1, {"count": 23}, "NORMAL has 23"),
            ("accessors", 2, {"componentType": 5122}, "indices"),
            ("accessors", 0, {"type": "VEC5"}, "type"),
            ("bufferViews", 0, {"byteOffset": 10**9}, "past the end"),
            ("nodes", 0, {"mesh": 4}, "meshes[4]"),
            ("nodes", 0, {"mesh": -1}, "whole number"),
            ("nodes", 0, {"children": [0]}, "cycle"),
            ("nodes", 0, {"scale": [1, 1]}, "3 finite numbers"),
        ]
        for kind, index, change, words in faults:
            with self.subTest(change):
                scene = one_box()
                scene.json[kind][index].update(change)
                self.assertGreater(self.refusal(self.write("a.gltf", scene.gltf()).name, "bad-scene", words)["line"], 1)

    def test_bad_values_in_merged_and_passed_meshes(self):
        positions, _, indices = box_arrays()
        for name, mode in ("DetailObject", 4), ("NoBake", 4), ("Wires", 1):
            for points, corners, words in (positions, [24] + indices[1:], "index 24"), (
                    positions[:-1] + [float("nan")], indices, "NaN"):
                scene = Scene()
                scene.node(name, mesh=scene.add("meshes", primitives=[scene.primitive(points, corners, mode=mode)]))
                self.refusal(self.write("a.glb", scene.glb()).name, "bad-scene", words)

    def test_damaged_files(self):
        self.refusal(self.write("a.glb", one_box().glb()[:-9]).name, "bad-scene", "truncated")
        self.refusal(self.write("a.gltf", one_box().gltf()[:-30]).name, "bad-scene", "ends too soon")
        self.refusal(self.write("a.gltf", "").name, "bad-scene")
        bare = {"asset": {"version": "2.0"}, "buffers": [{"byteLength": 4}], "bufferViews": [{"buffer": 0, "byteLength": 4}]}
        self.refusal(self.write("a.gltf", bare).name, "bad-scene", "no `uri`")
        text = one_box().gltf().replace('"mesh": 0', '"mesh": 0,,')
        error = self.refusal(self.write("a.gltf", text).name, "bad-scene", "nodes[0]")
        self.assertEqual(error["line"], text[:text.index(",,")].count("\n") + 1)

    def test_an_object_out_of_all_reach(self):
        scene = one_box()
        scene.json["nodes"][0]["translation"] = [1e30, 0, 0]
        self.refusal(self.write("a.glb", scene.glb()).name, "over-limit", "DetailObject")
        del scene.json["nodes"][0]["name"]
        self.refusal(self.write("a.glb", scene.glb()).name, "over-limit", "nodes[0]")

    def test_refusals_name_the_way_out(self):
        scene = one_box()
        scene.json["extensionsRequired"] = ["KHR_draco_mesh_compression"]
        self.refusal(self.write("a.glb", scene.glb()).name, "unsupported-scene", "Draco", "Compression")
        self.refusal(self.write("a.fbx", b"Kaydara FBX Binary  \0").name, "unsupported-scene", "FBX", "glTF 2.0")
        self.refusal(self.write("a.gltf", {"asset": {"version": "1.0"}, "nodes": {}}).name, "unsupported-scene", "2.0")
        self.refusal(self.write("a.glb", "version https://git-lfs.example/v1").name, "unsupported-scene", "git lfs pull")


class Obj(BakeTest):
    def setUp(self):
        super().setUp()
        self.write("stone wall.mtl", CUBE_MTL)
        self.write("Stone Wall.tga", RED_TGA)

    def test_faces_and_materials(self):
        baked = self.bake(self.write("cube.obj", CUBE_OBJ).name)
        self.assertAlmostEqual(signed_volume(baked.triangles("high")), 8)
        stone, glass = baked.json["materials"]
        pbr = stone["pbrMetallicRoughness"]
        self.assertEqual((pbr["baseColorFactor"], glass["alphaMode"]), ([0.5, 0.25, 1, 1], "BLEND"))
        self.assertEqual(pbr["baseColorTexture"]["extensions"]["KHR_texture_transform"], {"offset": [0, -1], "scale": [2, 2]})
        self.assertEqual(baked.json["images"][0]["mimeType"], "image/png")
        (_, textured), _ = baked.merged("high")
        self.assertIn((0.25, 0.75), baked.elements(textured["attributes"]["TEXCOORD_0"]))

    def test_with_no_tags_the_note_says_where_they_go(self):
        self.bake(self.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").name)
        self.assertIn("objects and groups", self.messages("no-tags")[0])

    def test_line_ends_marks_and_decimal_commas(self):
        clean = bytes(self.bake(self.write("cube.obj", CUBE_OBJ).name).data)
        for content in CUBE_OBJ.replace("\n", "\r\n").encode("utf-16"), CUBE_OBJ.replace("0.25", "0,25").replace(" 1", "\t1"):
            self.assertEqual(bytes(self.bake(self.write("cube.obj", content).name).data), clean)

    def test_a_concave_face_far_from_the_origin(self):
        outline = (4, 0), (1, 1), (0, 4), (0, 0)
        text = "".join(f"v {500000.001 + x} {y} 0\n" for x, y in outline) + "f 1 2 3 4\n"
        triangles = self.bake(self.write("dart.obj", text).name).triangles("high")
        areas = [((b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1])) / 2 for a, b, c in triangles]
        self.assertEqual(([round(area, 3) for area in areas], extent(triangles)[0][0]), ([2, 2], 500000.001))

    def test_groups_take_tags_and_smoothing_gives_normals(self):
        baked = self.bake(self.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\no House_DetailObject\ng walls\ns 1\n"
                                              "f 1 2 3\nf 1 3 4\ng UCX_House\nf 1 2 3\no Wire\nl 1 2 3\n").name)
        self.assertEqual((baked.cells("high"), baked.cells("collider")), ({(0, 0): 2}, {(0, 0): 1}))
        ((_, walls),) = baked.merged("high")
        self.assertEqual([round(v, 3) for v in baked.elements(walls["attributes"]["NORMAL"])[0]], [0.707, 0, 0.707])
        self.assertEqual(baked.json["meshes"][baked.named("Wire")["mesh"]]["primitives"][0]["mode"], 1)

    def test_faults_have_their_lines(self):
        for line, code in ("f 1 2 9", "bad-scene"), ("v 1 nan 0", "bad-scene"), ("mtllib gone.mtl", "missing-scene-file"), (
                "mtllib ../a.mtl", "outside-folder"):
            self.write("a.obj", f"v 0 0 0\nv 1 0 0\nv 0 1 0\n{line}\nf 1 2 3\n")
            self.assertEqual(self.refusal("a.obj", code)["line"], 4)


class Placements(BakeTest):
    def setUp(self):
        super().setUp()
        scene = Scene()
        scene.node("plank", mesh=scene.box((4, 2, 2), (2, 1, 0)))
        self.write("props/plank.glb", scene.glb())

    def test_the_three_syntaxes_give_the_same_bytes(self):
        entries = [{"model": "props/plank.glb", "position": [40, 0, 10], "rotation": 90, "scale": 2, "tag": "DetailObject"},
                   {"model": "props/plank.glb", "name": "Gate", "rotation": [0, 0, 0, 1], "tag": "NoBake"}]
        texts = [{key: " ".join(map(str, v)) if isinstance(v, list) else v for key, v in e.items()} for e in entries]
        self.write("a.json", {"Place": entries})
        self.write("a.ent", "".join("Place\n{\n" + "".join(f'\t{k} "{v}"\n' for k, v in e.items()) + "}\n" for e in texts))
        self.write("a.xml", "<riftmod>" + "".join("<Place " + " ".join(f'{k}="{v}"' for k, v in e.items()) + "/>"
                                                  for e in texts) + "</riftmod>")
        baked = [self.bake(name) for name in ("a.ent", "a.json", "a.xml")]
        self.assertEqual(len({bytes(b.data) for b in baked}), 1)
        self.assertEqual(extent(baked[0].triangles("high")), ([38, 0, 2], [42, 4, 10]))
        self.assertIn("mesh", baked[0].json["nodes"][baked[0].named("Gate")["children"][0]])

    def test_angles_turn_about_z_then_x_then_y(self):
        self.write("a.json", {"Place": {"model": "props/plank.glb", "rotation": [90, -270, 30]}})
        self.assertEqual(extent(self.bake("a.json").triangles("high")), ([0, -1, -3.464], [3.732, 1, 1]))

    def test_an_entry_may_name_its_lod_and_collider(self):
        plank = "props/plank.glb"
        self.write("a.json", {"Place": [{"model": plank, "lod": plank, "collider": plank, "position": [x, 0, 9]}
                                        for x in (9, 40)]})
        baked = self.bake("a.json", lod="auto")
        for layer in "high", "low", "collider":
            self.assertEqual(baked.cells(layer), {(0, 0): 12, (1, 0): 12})

    def test_each_copy_of_an_animated_model_moves(self):
        scene = Scene()
        sampler = {"input": scene.accessor([0], "SCALAR", bounded=True), "output": scene.accessor([1, 2, 3], "VEC3")}
        target = {"node": scene.node("sails", mesh=scene.box()), "path": "scale"}
        scene.add("animations", samplers=[sampler], channels=[{"sampler": 0, "target": target}])
        self.write("mill.gltf", scene.gltf())
        baked = self.bake(self.write("a.json", {"Place": [{"model": "mill.gltf"}] * 2}).name)
        self.assertEqual([a["channels"][0]["target"]["node"] for a in baked.json["animations"]], [1, 3])
        self.assertEqual(len(baked.json["meshes"]), 1)

    def test_faults_have_their_lines(self):
        for field, code, words in [("postion 1 2 3", "bad-placement", "`position`"), ("position 1 2", "bad-placement", "three"),
                                   ('rotation "0 22,5 0"', "bad-placement", "with a point"), ("tag Prop", "bad-placement", "NoBake"),
                                   ('lod "gone.glb"', "missing-scene-file", "gone.glb"), ('lod "../a.glb"', "outside-folder", ".."),
                                   ]:
            self.write("a.ent", f'Place\n{{\n\tmodel "props/plank.glb"\n\t{field}\n}}\n')
            self.assertEqual(self.refusal("a.ent", code, words)["line"], 4)
        self.refusal(self.write("a.json", json.dumps({"Place": {"model": "a.json"}})).name, "unsupported-scene")
