// Maps, the grid manager and ray casts, in C#'s own terms.
namespace Riftmod
{
	using System;
	using System.Collections.Generic;
	using System.Runtime.InteropServices;
	using Riftmod.Native;

	/// <summary>A triangle list, copied out of the runtime.</summary>
	public sealed class Mesh
	{
		/// <summary>Calls.RIFT_MAP_NONE if it has none.</summary>
		public readonly uint Material;
		public readonly int VertexCount;
		/// <summary>Interleaved, Stride floats to a vertex.</summary>
		public readonly float[] Vertices;
		public readonly int Stride;
		public readonly ushort[] Indices;
		public readonly RiftMapRange[] Ranges;
		readonly uint[] offsets;

		internal Mesh(RiftMapMesh mesh)
		{
			Material = mesh.material;
			VertexCount = (int)mesh.vertex_count;
			Stride = (int)mesh.stride / sizeof(float);
			offsets = mesh.offsets;
			Vertices = new float[VertexCount * Stride];
			Marshal.Copy(mesh.vertices, Vertices, 0, Vertices.Length);
			Indices = new ushort[mesh.index_count];
			Marshal.Copy(mesh.indices, (short[])(object)Indices, 0, Indices.Length);
			Ranges = new RiftMapRange[mesh.range_count];
			for (int i = 0; i < Ranges.Length; i++)
				Ranges[i] = Marshal.PtrToStructure<RiftMapRange>(mesh.ranges + i * Marshal.SizeOf<RiftMapRange>());
		}

		/// <summary>The float of a vertex at which an attribute starts, or -1 if the mesh lacks it.</summary>
		public int Offset(RiftMapAttribute attribute) =>
			offsets[(int)attribute] == Calls.RIFT_MAP_NONE ? -1 : (int)offsets[(int)attribute] / sizeof(float);
	}

	// Each of these has its texts as strings, and its numbers in Values.
	public sealed class MapObject { public string Name; public RiftMapObject Values; }
	public sealed class MapMaterial { public string Name, Json; public RiftMapMaterial Values; }
	public sealed class MapNode { public string Name, Extras; public RiftMapNode Values; }
	public sealed class MapImage { public string Name, MimeType; public byte[] Bytes; }

	/// <summary>Any number of threads may use it at once, until it is disposed of.</summary>
	public sealed class Map : Resource
	{
		delegate bool Getter<T>(IntPtr map, uint number, ref T result, ref RiftError error);
		public readonly string Name;
		public readonly RiftMapInfo Info;

		public Map(Mods mods, string name)
			: base(Checked((ref RiftError e) => Calls.rift_map_open(mods.Handle, name, ref e)), Calls.rift_map_close, mods)
		{
			Info = Marshal.PtrToStructure<RiftMapInfo>(Calls.rift_map_info(Handle));
			Name = Utf8.Read(Info.name);
		}

		public static IEnumerable<string> Names(Mods mods)
		{
			for (uint number = 0; ; number++)
			{
				string name = Utf8.Read(Checked((ref RiftError e) => Calls.rift_map_name(mods.Handle, number, ref e)));
				if (name == null)
					yield break;
				yield return name;
			}
		}

		public RiftMapCell Cell(uint cell)
		{
			var found = new RiftMapCell();
			if (!Calls.rift_map_cell(Handle, cell, ref found))
				throw new ArgumentOutOfRangeException(nameof(cell));
			return found;
		}

		/// <summary>Null where no cell holds anything.</summary>
		public uint? CellAt(double x, double z)
		{
			uint cell = Calls.rift_map_cell_at(Handle, new[] { x, 0, z });
			return cell == Calls.RIFT_MAP_NONE ? (uint?)null : cell;
		}

		public MapObject Object(uint cell, uint number)
		{
			var found = new RiftMapObject();
			Checked((ref RiftError e) => Calls.rift_map_object(Handle, cell, number, ref found, ref e));
			return new MapObject { Name = Utf8.Read(found.name), Values = found };
		}

		public IEnumerable<Mesh> LoadMeshes(uint cell, RiftMapLayer layer)
		{
			for (uint i = 0, count = Cell(cell).mesh_count[(int)layer]; i < count; i++)
				yield return Load((ref RiftError e) => Calls.rift_map_load_mesh(Handle, cell, layer, i, ref e));
		}

		public Mesh LoadModel(uint model) => Load((ref RiftError e) => Calls.rift_map_load_model(Handle, model, ref e));

		Mesh Load(Call<IntPtr> load)
		{
			IntPtr mesh = Checked(load);
			try { return new Mesh(Marshal.PtrToStructure<RiftMapMesh>(mesh)); }
			finally { Calls.rift_map_free_mesh(Handle, mesh); }
		}

		public IEnumerable<RiftMapInstance> Instances(uint cell, RiftMapLayer layer)
		{
			for (uint i = 0, count = Cell(cell).instance_count[(int)layer]; i < count; i++)
			{
				var found = new RiftMapInstance();
				Checked((ref RiftError e) => Calls.rift_map_instance(Handle, cell, layer, i, ref found, ref e));
				yield return found;
			}
		}

		/// <summary>The parts of the props that stand between the camera and the player or the cursor.</summary>
		public RiftCulledPart[] Cull(RiftCullQuery query)
		{
			var parts = new RiftCulledPart[64];
			for (UIntPtr count = UIntPtr.Zero; ;)
			{
				var capacity = (UIntPtr)parts.Length;
				Checked((ref RiftError e) => Calls.rift_map_cull(Handle, ref query, parts, capacity, ref count, ref e));
				Array.Resize(ref parts, (int)count);
				if (parts.Length <= (int)capacity)
					return parts;
			}
		}

		T Get<T>(Getter<T> getter, uint number) where T : struct
		{
			var found = new T();
			Checked((ref RiftError e) => getter(Handle, number, ref found, ref e));
			return found;
		}

		public MapMaterial Material(uint number)
		{
			var found = Get<RiftMapMaterial>(Calls.rift_map_material, number);
			return new MapMaterial { Name = Utf8.Read(found.name), Json = Utf8.Read(found.json), Values = found };
		}

		public RiftMapTexture Texture(uint number) => Get<RiftMapTexture>(Calls.rift_map_texture, number);

		public MapImage Image(uint number)
		{
			var found = Get<RiftMapImage>(Calls.rift_map_image, number);
			return new MapImage { Name = Utf8.Read(found.name), MimeType = Utf8.Read(found.mime_type),
				Bytes = Copied(found.bytes, found.size) };
		}

		/// <summary>What the bake passed through, in the order of their numbers.</summary>
		public IEnumerable<MapNode> Nodes
		{
			get
			{
				for (uint i = 0; i < Info.node_count; i++)
				{
					var found = Get<RiftMapNode>(Calls.rift_map_node, i);
					yield return new MapNode { Name = Utf8.Read(found.name), Extras = Utf8.Read(found.extras), Values = found };
				}
			}
		}
	}

	/// <summary>Decides which cells show their high layer. One thread uses it at a time.</summary>
	public sealed class Grid : Resource
	{
		public Grid(Map map, uint radius, RiftGridShape shape = RiftGridShape.RIFT_GRID_SQUARE, double hysteresis = 0)
			: base(Create(map, new RiftGridSettings { radius = radius, shape = shape, hysteresis = hysteresis }),
				Calls.rift_grid_destroy, map) { }

		static IntPtr Create(Map map, RiftGridSettings settings) =>
			Checked((ref RiftError e) => Calls.rift_grid_create(map.Handle, ref settings, ref e));

		public void Configure(RiftGridSettings settings) =>
			Checked((ref RiftError e) => Calls.rift_grid_configure(Handle, ref settings, ref e));

		public void SetViewer(uint viewer, double x, double z) =>
			Checked((ref RiftError e) => Calls.rift_grid_set_viewer(Handle, viewer, new[] { x, 0, z }, ref e));

		public void RemoveViewer(uint viewer) => Calls.rift_grid_remove_viewer(Handle, viewer);
		public int PendingSwaps => (int)Calls.rift_grid_pending_swaps(Handle);
		public RiftMapLayer ShownLayer(uint cell) => Calls.rift_grid_shown_layer(Handle, cell);

		public RiftGridSwap[] TakeSwaps(int budget)
		{
			var swaps = new RiftGridSwap[Math.Min(budget, PendingSwaps)];
			Calls.rift_grid_take_swaps(Handle, swaps, (UIntPtr)swaps.Length);
			return swaps;
		}
	}

	/// <summary>Casts rays against a map's colliders. One thread uses it at a time.</summary>
	public sealed class Caster : Resource
	{
		public Caster(Map map)
			: base(Checked((ref RiftError e) => Calls.rift_map_caster_create(map.Handle, ref e)),
				Calls.rift_map_caster_destroy, map) { }

		/// <summary>Null for a miss. A distance of zero is no limit.</summary>
		public RiftMapHit? Cast(double[] origin, double[] direction, double maxDistance = 0)
		{
			var ray = new RiftMapRay { origin = origin, direction = direction, max_distance = maxDistance };
			var hit = new RiftMapHit();
			Checked((ref RiftError e) => Calls.rift_map_cast_ray(Handle, ref ray, ref hit, ref e));
			return hit.exists ? hit : (RiftMapHit?)null;
		}
	}
}
