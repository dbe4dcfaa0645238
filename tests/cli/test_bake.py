"""The bake's contract: tags, cells, layers, the lookup tables, and what passes through."""
import math
import random
import shutil
import subprocess
import unittest

from baking import BakeTest, Scene, box_arrays, extent, png, signed_volume
from harness import RIFTMOD

UVS = {"TEXCOORD_0": [0.25, 0.75] * 24}


def scattered(count, seed=1):
    scene, chance = Scene(), random.Random(seed)
    meshes = [scene.box((1 + i, 3, 2), material=scene.add("materials", emissiveFactor=[i / 4, 0, 0])) for i in range(3)]
    for i in range(count):
        turn = chance.uniform(0, math.pi)
        node = scene.node(f"DetailObject {i}", mesh=chance.choice(meshes), rotation=[0, math.sin(turn), 0, math.cos(turn)],
                          translation=[chance.uniform(-200, 200), 0, chance.uniform(-200, 200)],
                          scale=[chance.choice([-1, 1, 2]), 1, 1])
        if i % 5 == 0:
            scene.node("Collider", node, mesh=meshes[0])
    scene.node("Terrain", mesh=meshes[0], scale=[400, 0.1, 200])
    return scene


class Tags(BakeTest):
    def test_the_nearest_tag_wins_and_extras_beat_the_name(self):
        scene = Scene()
        box = scene.box()
        group = scene.node("Props detailOBJECT.001")
        scene.node("crate", group, mesh=box)
        scene.node("hull", group, mesh=box, extras={"tag": "collider"})
        scene.node("Collider", group, mesh=box, extras={"tag": "DetailObject"}, translation=[4, 0, 4])
        scene.node("handle", scene.node("door NoBake", group), mesh=box)
        scene.node("Terrain", mesh=box)
        baked = self.bake(scene)
        self.assertEqual((baked.cells("high"), baked.cells("collider")), ({(0, 0): 24}, {(0, 0): 12}))
        self.assertIn("mesh", baked.named("handle"))
        self.assertIn("mesh", baked.named("Terrain"))
        self.assertEqual(self.diagnostics, [])

    def test_a_scene_with_no_tags_is_all_merged_and_gets_a_note(self):
        scene = Scene()
        scene.node("rock", scene.node("group"), mesh=scene.box())
        baked = self.bake(scene)
        self.assertEqual([node["name"] for node in baked.json["nodes"]], ["cell_0_0_high", "DetailGrid"])
        self.assertIn("Custom Properties", self.messages("no-tags")[0])

    def test_a_misspelt_tag_is_pointed_out(self):
        scene = Scene()
        scene.node("wall", mesh=scene.box(), extras={"tag": "Colider"})
        self.bake(scene)
        self.assertIn("did you mean `Collider`?", self.messages("unknown-tag")[0])

    def test_collider_names_of_unreal_and_godot(self):
        scene = Scene()
        box = scene.box()
        for x, name in enumerate(["UCX_Wall_01", "Ramp-colonly.002", "Floor-col", "Protocol", "UCXwing"]):
            scene.node(name, mesh=box, translation=[32 * x + 16, 0, 16])
        scene.node("UCX_Door", scene.node("NoBake"), mesh=box)
        baked = self.bake(scene)
        self.assertEqual(sorted(baked.cells("collider")), [(0, 0), (1, 0), (2, 0)])
        self.assertEqual(sorted(baked.cells("high")), [(2, 0), (3, 0), (4, 0)])
        self.assertIn("mesh", baked.named("UCX_Door"))


class Cells(BakeTest):
    def test_the_tables_name_each_merged_node(self):
        scene = Scene()
        for x, z in (-40, 5), (-20, 40), (40, 40):
            scene.node("box", mesh=scene.box(), translation=[x, 0, z])
        baked = self.bake(scene)
        self.assertEqual(baked.grid, {
            "version": 1, "cell_size": 32, "origin": [-64, 0], "columns": 4, "rows": 2, "low": {}, "collider": {},
            "high": {"0": ["cell_0_0_high"], "5": ["cell_1_1_high"], "7": ["cell_3_1_high"]}})
        self.assertEqual(baked.named("cell_1_1_high")["extras"], {"rift_cell": 5, "rift_layer": "high"})

    def test_an_object_goes_by_its_bounds_and_not_its_pivot(self):
        scene = Scene()
        scene.node("beam", mesh=scene.box((50, 1, 1), (27, 0, -3)))
        self.assertEqual(self.bake(scene, "--cell", "12.5").cells("high"), {(2, -1): 12})

    def test_positions_hold_far_from_the_origin(self):
        scene = Scene()
        pin = scene.box((0.004, 0.004, 0.004))
        scene.node("pin", scene.node("far", translation=[1e6, 5e4, -1e6]), mesh=pin, translation=[0.001, 0, 0])
        self.assertEqual(extent(self.bake(scene).triangles("high"), 4),
                         ([999999.999, 49999.998, -1000000.002], [1000000.003, 50000.002, -999999.998]))

    def test_a_mesh_far_from_its_pivot_keeps_its_precision(self):
        scene = Scene()
        scene.node("far", mesh=scene.box(centre=(100000, 0, 0)), scale=[1.1, 1, 1], translation=[-109995.0004, 0, 0])
        self.assertEqual(extent(self.bake(scene).triangles("high"), 4), ([3.8996, -1, -1], [6.0996, 1, 1]))

    def test_names_stay_unique(self):
        scene = Scene()
        scene.node("DetailObject", mesh=scene.box())
        scene.node("cell_0_0_high", mesh=0)
        scene.node("DetailGrid", mesh=0, extras={"tag": "NoBake"})
        baked = self.bake(scene)
        self.assertEqual(baked.grid["high"], {"0": ["cell_0_0_high_2"]})
        self.assertEqual(len(self.messages("reserved-name")), 1)

    def test_a_scene_with_nothing_to_merge(self):
        scene = Scene()
        scene.node("Spawn")
        baked = self.bake(scene, lod="auto")
        self.assertEqual((baked.grid["columns"], baked.grid["high"]), (0, {}))
        self.assertNotIn("buffers", baked.json)


class Merging(BakeTest):
    def test_mirrored_and_sheared_copies_face_outward(self):
        scene = Scene()
        bumpy = scene.add("materials", normalTexture=scene.texture(png((128, 128, 255))))
        box = scene.box(attributes={**UVS, "TANGENT": [0.6, 0.8, 0, 1] * 24}, material=bumpy)
        scene.node("box", scene.node("mirror", scale=[-3, 1, 1]), mesh=box, rotation=[0, 0.6, 0, 0.8])
        baked = self.bake(scene)
        ((_, primitive),) = baked.merged("high")
        self.assertAlmostEqual(signed_volume(baked.triangles("high")), 24, 3)
        normals = baked.elements(primitive["attributes"]["NORMAL"])
        for (a, b, c), index in zip(baked.triangles("high"), baked.values(primitive["indices"])[::3]):
            for corner in b, c:
                self.assertAlmostEqual(sum(n * (p - q) for n, p, q in zip(normals[index], corner, a)), 0, 4)
            self.assertAlmostEqual(math.hypot(*normals[index]), 1, 5)
        self.assertEqual({tangent[3] for tangent in baked.elements(primitive["attributes"]["TANGENT"])}, {-1})

    def test_a_scale_of_zero_leaves_normals_of_length_one(self):
        scene = Scene()
        scene.node("flat", mesh=scene.box(), scale=[1, 0, 1])
        scene.node("gone", mesh=0, scale=[0, 0, 0])
        baked = self.bake(scene)
        ((_, primitive),) = baked.merged("high")
        self.assertEqual({round(math.hypot(*n), 4) for n in baked.elements(primitive["attributes"]["NORMAL"])}, {1})

    def test_the_vertex_limit_is_met_with_the_fewest_meshes(self):
        scene = Scene()
        for count in 70002, 40002, 21000:
            positions = [v for i in range(count) for v in (i // 3 * 1e-3, i % 3 == 1, i % 3 == 2)]
            scene.node("soup", mesh=scene.add("meshes", primitives=[scene.primitive(positions)]))
        baked = self.bake(scene)
        counts = [baked.json["accessors"][p["attributes"]["POSITION"]]["count"] for _, p in baked.merged("high")]
        self.assertEqual(counts, [65535, 65469])

    def test_parts_without_colours_or_uvs_join_those_with(self):
        scene = Scene()
        scene.node("red", mesh=scene.box(attributes={"COLOR_0": [1, 0, 0] * 24}))
        scene.node("mapped", mesh=scene.box(attributes=UVS))
        baked = self.bake(scene)
        ((_, primitive),) = baked.merged("high")
        pairs = zip(*(baked.elements(primitive["attributes"][name]) for name in ("COLOR_0", "TEXCOORD_0")))
        self.assertEqual(set(pairs), {((1, 0, 0, 1), (0, 0)), ((1, 1, 1, 1), (0.25, 0.75))})

    def test_equal_materials_and_images_count_as_one(self):
        scene = Scene()
        for name, colour, more in [("a", 9, {"alphaMode": "BLEND"}), ("b", 9, {}), ("c", 9, {"doubleSided": False}),
                                   ("d", 200, {}), ("e", 9, {"extras": {"surface": "ice"}})]:
            pbr = {"baseColorTexture": scene.texture(png((colour, 0, 0)))}
            material = scene.add("materials", name=name, pbrMetallicRoughness=pbr, **more)
            scene.node(name, mesh=scene.box(attributes=UVS, material=material))
        baked = self.bake(scene)
        names = [baked.json["materials"][primitive["material"]]["name"] for _, primitive in baked.merged("high")]
        self.assertEqual((names, len(baked.json["images"])), (["b", "d", "e", "a"], 2))

    def test_derived_colliders_spare_objects_that_have_one(self):
        scene = Scene()
        spike = scene.add("meshes", primitives=[scene.primitive([0, 0, 0, 2, 0, 0, 0, 3, 4])])
        scene.node("Collider", scene.node("walled", mesh=spike), mesh=scene.box(centre=(1, 1, 1)))
        scene.node("bare", mesh=spike, translation=[40, 0, 0])
        self.assertEqual(self.bake(scene).cells("collider"), {(0, 0): 12})
        self.assertEqual(self.bake(scene, "--colliders", "mesh").cells("collider"), {(0, 0): 12, (1, 0): 1})
        self.assertAlmostEqual(signed_volume(self.bake(scene, "--colliders", "box").triangles("collider")), 8 + 24, 3)

    def test_what_a_merged_mesh_cannot_keep_is_named(self):
        scene = Scene()
        box = scene.box(attributes={"_WIND": [1] * 24, "TANGENT": [1, 0, 0, 1] * 24})
        scene.node("DetailObject tree", mesh=box, extras={"age": 3})
        self.bake(scene)
        text = " ".join(self.messages("not-baked"))
        for word in "_WIND", "tangents", "extras", "tree":
            self.assertIn(word, text)


class AuthoredLods(BakeTest):
    def test_an_lod_goes_into_its_objects_cell(self):
        scene = Scene()
        box = scene.box((6, 6, 6))
        scene.node("DetailLOD", scene.node("house", mesh=box, translation=[31, 0, 9]), mesh=box, translation=[2, 0, 0])
        street = scene.node("street")
        for z in range(40):
            scene.node("house", street, mesh=box, translation=[63, 0, 32 * z + 9])
            scene.node("DetailLOD", street, mesh=box, translation=[65, 0, 32 * z + 9])
        baked = self.bake(scene, lod="auto")
        self.assertEqual(baked.cells("low"), baked.cells("high"))

    def test_an_lod_with_no_object_takes_no_neighbours_place(self):
        scene = Scene()
        yard = scene.node("yard", translation=[16, 0, 16])
        scene.node("wall", yard, mesh=scene.box((1, 4, 8), (4.4, 2, 0)))
        scene.node("floor", yard, mesh=scene.box((8, 0.1, 8)))
        scene.node("DetailLOD", yard, mesh=scene.box((8, 8, 8), (0, 4, 0)))
        self.assertEqual(extent(self.bake(scene, lod="auto").triangles("low"), 1)[1][0], 20.9)

    def test_lod_names(self):
        scene = Scene()
        sizes = {"Rock_LOD0": 4, "Rock_LOD1": 5, "Rock_LOD2": 6}
        for copy, x in ("", 16), (".001", 48):
            for name, size in sizes.items():
                scene.node(name + copy, mesh=scene.box((size, 4, 4)), translation=[x, 0, 16])
        scene.node("Tree.lod1", scene.node("Tree", mesh=0, translation=[80, 0, 16]), mesh=0)
        scene.node("Rock_LOD1.002", mesh=0, translation=[112, 0, 16])
        baked = self.bake(scene)
        self.assertEqual(baked.cells("high"), {(x, 0): 12 for x in range(4)})
        self.assertEqual(baked.cells("low"), {(x, 0): 12 for x in range(3)})
        self.assertAlmostEqual(signed_volume(baked.triangles("low")), 96 + 96 + 64, 2)
        self.assertIn("`Rock_LOD1` and 1 more", self.messages("not-baked")[0])

    def test_a_named_lod_stands_in_for_all_parts_even_as_a_billboard(self):
        scene = Scene()
        house = scene.node("House_LOD0", translation=[16, 0, 16])
        for z in -3, 3:
            scene.node("wall", house, mesh=scene.box((6, 4, 0.2), (0, 2, z)))
        scene.node("House_LOD1", mesh=scene.box((6, 4, 6.2), (0, 2, 0)), translation=[16, 0, 16])
        scene.node("Tree_LOD0", mesh=scene.box((6, 6, 6)), translation=[48, 0, 16])
        scene.node("Tree_LOD1", mesh=scene.box((6, 6, 0.01)), translation=[48, 0, 16])
        baked = self.bake(scene, lod="auto")
        self.assertEqual((baked.cells("high"), baked.cells("low")), ({(0, 0): 24, (1, 0): 12}, {(0, 0): 12, (1, 0): 12}))

    def test_msft_lod(self):
        scene = Scene()
        scene.uses("MSFT_lod")
        for name in "DetailObject", "NoBake":
            ids = [scene.add("nodes", name=f"{size}", mesh=scene.box((size, 2, 2)), translation=[9, 0, 9])
                   for size in (3, 4)]
            scene.node(name, mesh=scene.box(), translation=[9, 0, 9], extensions={"MSFT_lod": {"ids": ids}})
        baked = self.bake(scene, lod="auto")
        self.assertEqual(extent(baked.triangles("low")), ([7, -1, 8], [11, 1, 10]))
        kept = baked.named("NoBake")
        self.assertEqual([baked.json["nodes"][i]["name"] for i in kept["extensions"]["MSFT_lod"]["ids"]], ["3", "4"])
        self.assertNotIn("children", kept)


class PassingThrough(BakeTest):
    def test_lights_cameras_lines_and_extras(self):
        scene = Scene()
        scene.uses("KHR_lights_punctual")
        lights = [{"type": "directional"}, {"type": "point", "intensity": 7}]
        scene.json.update(extensions={"KHR_lights_punctual": {"lights": lights}}, extras={"weather": "rain"})
        scene.json["asset"]["copyright"] = "CC0"
        positions, _, indices = box_arrays()
        mixed = scene.add("meshes", primitives=[scene.primitive(positions, indices), scene.primitive(positions, mode=1)])
        lamp = scene.node("DetailObject", mesh=mixed, translation=[1, 2, 3],
                          extensions={"KHR_lights_punctual": {"light": 1}})
        camera = scene.add("cameras", type="perspective", perspective={"yfov": 1, "znear": 0.1})
        scene.node("Eye", lamp, camera=camera, extras={"id": 2**63 - 1})
        baked = self.bake(scene)
        kept = baked.named("DetailObject")
        self.assertEqual([p["mode"] for p in baked.json["meshes"][kept["mesh"]]["primitives"]], [1])
        self.assertEqual(kept["translation"], [1, 2, 3])
        self.assertEqual(baked.json["extensions"]["KHR_lights_punctual"]["lights"][
            kept["extensions"]["KHR_lights_punctual"]["light"]], lights[1])
        self.assertEqual(baked.json["nodes"][kept["children"][0]], {"name": "Eye", "camera": 0, "extras": {"id": 2**63 - 1}})
        self.assertEqual((baked.json["extras"], baked.json["asset"]["copyright"]), ({"weather": "rain"}, "CC0"))
        self.assertEqual(baked.cells("high"), {(0, 0): 12})

    def test_animations_and_skins_follow_their_nodes(self):
        scene = Scene()
        scene.uses("KHR_animation_pointer")
        box, group = scene.box(), scene.node("DetailObject")
        scene.node("static", group, mesh=box)
        lift, sign, bone = (scene.node(name, group) for name in ("lift", "sign", "bone"))
        scene.node("cargo", lift, mesh=box)
        scene.node("letters", sign, mesh=box)
        scene.node("body", group, mesh=box, skin=scene.add("skins", joints=[bone]))
        sampler = {"input": scene.accessor([0, 1], "SCALAR", bounded=True), "output": scene.accessor([1, 2, 3] * 2, "VEC3")}
        pointer = {"KHR_animation_pointer": {"pointer": f"/nodes/{sign}/scale"}}
        scene.add("animations", samplers=[sampler], channels=[
            {"sampler": 0, "target": {"node": lift, "path": "translation"}},
            {"sampler": 0, "target": {"path": "pointer", "extensions": pointer}}])
        baked = self.bake(scene)
        names, (animation,) = [node["name"] for node in baked.json["nodes"]], baked.json["animations"]
        by_node, by_pointer = (channel["target"] for channel in animation["channels"])
        self.assertEqual(names[by_node["node"]], "lift")
        self.assertEqual(by_pointer["extensions"]["KHR_animation_pointer"]["pointer"], f"/nodes/{names.index('sign')}/scale")
        self.assertEqual(baked.elements(animation["samplers"][0]["output"]), [(1, 2, 3)] * 2)
        self.assertEqual(baked.json["skins"][baked.named("body")["skin"]]["joints"], [names.index("bone")])
        self.assertEqual(baked.cells("high"), {(0, 0): 12})


class Output(BakeTest):
    def test_any_number_of_jobs_gives_the_same_bytes(self):
        self.write("town.glb", scattered(1500).glb())
        outputs = {bytes(self.bake("town.glb", "--jobs", jobs, lod="auto").data) for jobs in (1, 2, 8)}
        self.assertEqual(len(outputs), 1)

    def test_a_source_is_never_overwritten(self):
        source = self.write("town.glb", scattered(3).glb())
        before = source.read_bytes()
        self.write("map.ent", 'Place { model "town.glb" }')
        for arguments in (["town.glb", "-o", "./town.glb"], ["map.ent", "-o", "town.glb"],
                          ["town.glb", "-o", "out.glb", "--report", "town.glb"]):
            self.assertIn("never overwrites", self.riftmod("bake", *arguments, status=2).stdout)
        self.assertEqual(source.read_bytes(), before)

    def test_wrong_usage(self):
        self.write("town.glb", scattered(3).glb())
        for options in [], ["-o", "a.gltf"], ["-o", "a.glb", "--shard", "3/2"], ["-o", "a.glb", "--cell", "0"]:
            self.riftmod("bake", "town.glb", *options, status=2)
        self.riftmod("bake", "absent.glb", "-o", "a.glb", status=2)

    def test_a_baked_file_bakes_again(self):
        first = self.bake(scattered(60), lod="auto")
        again = self.bake(first.path.name, lod="auto")
        self.assertEqual(again.grid, first.grid)
        for layer in "high", "low", "collider":
            self.assertEqual(again.cells(layer), first.cells(layer))
        self.assertEqual([n["name"] for n in again.json["nodes"]], [n["name"] for n in first.json["nodes"]])

    def test_a_baked_file_that_lost_its_extras_bakes_again(self):
        first = self.bake(scattered(60), lod="auto")
        edited = Scene()
        edited.json, edited.binary = first.json, bytearray(first.data[first.binary_start:])
        expected = {layer: first.cells(layer) for layer in ("high", "low", "collider")}
        for node in edited.json["nodes"]:
            if node.pop("extras", None):
                node["name"] += ".001"
        again = self.bake(edited, lod="auto")
        self.assertEqual({layer: again.cells(layer) for layer in expected}, expected)
        self.assertEqual(len(again.json["nodes"]), len(edited.json["nodes"]))

    def test_inspect_counts_the_layers(self):
        baked = self.bake(scattered(50))
        described = self.json("inspect", baked.path.name)
        self.assertEqual({row["layer"]: row["triangles"] for row in described["layers"]},
                         {"high": 600, "low": 0, "collider": 120, "unmerged": 12})
        self.assertEqual(described["grid"][0]["columns"], baked.grid["columns"])

    def assert_shards_make_the_whole(self, shards):
        whole = self.bake("town.glb", lod="auto")
        for layer in "high", "low", "collider":
            self.assertCountEqual([t for shard in shards for t in shard.triangles(layer)], whole.triangles(layer))
            self.assertCountEqual([i for shard in shards for i in shard.grid[layer].items()], whole.grid[layer].items())
        self.assertEqual([sum(n["name"] == "Terrain" for n in s.json["nodes"]) for s in shards], [1, 0, 0])
        self.assertTrue(all(len(shard.triangles("high")) > 12 * 25 for shard in shards))

    def test_shards_share_one_grid(self):
        self.write("town.glb", scattered(100).glb())
        self.assert_shards_make_the_whole([self.bake("town.glb", "--shard", f"{i}/3", lod="auto") for i in (1, 2, 3)])

    @unittest.skipUnless(shutil.which("parallel"), "needs GNU parallel")
    def test_shards_under_gnu_parallel(self):
        self.write("town.glb", scattered(100).glb())
        subprocess.run(["parallel", "-q", *RIFTMOD, "bake", "town.glb", "--shard", "{}/3", "-o", "town-{}.glb",
                        ":::", "1", "2", "3"], cwd=self.dir, env={**self.env, "HOME": str(self.dir.parent)},
                       stdin=subprocess.DEVNULL, capture_output=True, check=True)
        self.assert_shards_make_the_whole([self.open(f"town-{i}.glb") for i in (1, 2, 3)])
