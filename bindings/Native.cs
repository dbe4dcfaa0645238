// The runtime's C calls, which the headers in riftmod/ describe. Written by `make bindings`.
namespace Riftmod.Native
{
	using System;
	using System.Runtime.InteropServices;

	public enum RiftErrorKind
	{
		RIFT_OK,
		RIFT_ERROR_OUT_OF_MEMORY,
		RIFT_ERROR_BAD_ARGUMENT,
		RIFT_ERROR_NOT_FOUND,
		RIFT_ERROR_CANNOT_READ,
		RIFT_ERROR_NOT_A_BUNDLE,
		RIFT_ERROR_TOO_NEW,
		RIFT_ERROR_DAMAGED,
		RIFT_ERROR_OVER_LIMIT,
		RIFT_ERROR_WRONG_GAME,
		RIFT_ERROR_DUPLICATE_MOD,
		RIFT_ERROR_MISSING_DEPENDENCY,
		RIFT_ERROR_WRONG_VERSION,
		RIFT_ERROR_DEPENDENCY_CYCLE,
		RIFT_ERROR_NO_GRID,
	}

	public enum RiftDataType
	{
		RIFT_DATA_NONE,
		RIFT_DATA_BOOLEAN,
		RIFT_DATA_INTEGER,
		RIFT_DATA_NUMBER,
		RIFT_DATA_TEXT,
		RIFT_DATA_VECTOR,
		RIFT_DATA_LIST,
		RIFT_DATA_BLOCK,
	}

	public enum RiftAuthorRole
	{
		RIFT_AUTHOR_OVERRIDDEN,
		RIFT_AUTHOR_DEFINED,
		RIFT_AUTHOR_PATCHED,
	}

	public enum RiftAssetKind
	{
		RIFT_ASSET_FILE,
		RIFT_ASSET_ICON,
		RIFT_ASSET_TEXTURE,
		RIFT_ASSET_MODEL,
		RIFT_ASSET_SOUND,
	}

	public enum RiftAssetFormat
	{
		RIFT_ASSET_SOURCE,
		RIFT_ASSET_DXT1,
		RIFT_ASSET_DXT5,
	}

	public enum RiftMapLayer
	{
		RIFT_MAP_HIGH,
		RIFT_MAP_LOW,
		RIFT_MAP_COLLIDER,
		RIFT_MAP_LAYER_COUNT,
	}

	public enum RiftPropKind
	{
		RIFT_PROP_WORLD,
		RIFT_PROP_DESTRUCTIBLE,
		RIFT_PROP_SOFT_ROCK,
		RIFT_PROP_KIND_COUNT,
	}

	public enum RiftMapAttribute
	{
		RIFT_MAP_POSITION,
		RIFT_MAP_NORMAL,
		RIFT_MAP_TANGENT,
		RIFT_MAP_UV,
		RIFT_MAP_COLOUR = RIFT_MAP_UV + 8,
		RIFT_MAP_ATTRIBUTE_COUNT = RIFT_MAP_COLOUR + 2,
	}

	public enum RiftGridShape
	{
		RIFT_GRID_SQUARE,
		RIFT_GRID_ROUND,
	}

	public enum RiftMapTextureSlot
	{
		RIFT_MAP_BASE_COLOUR_TEXTURE,
		RIFT_MAP_METALLIC_ROUGHNESS_TEXTURE,
		RIFT_MAP_NORMAL_TEXTURE,
		RIFT_MAP_OCCLUSION_TEXTURE,
		RIFT_MAP_EMISSIVE_TEXTURE,
		RIFT_MAP_TEXTURE_SLOT_COUNT,
	}

	public enum RiftMapAlphaMode
	{
		RIFT_MAP_OPAQUE,
		RIFT_MAP_MASKED,
		RIFT_MAP_BLENDED,
	}

	public enum RiftMapLightKind
	{
		RIFT_MAP_NO_LIGHT,
		RIFT_MAP_DIRECTIONAL_LIGHT,
		RIFT_MAP_POINT_LIGHT,
		RIFT_MAP_SPOT_LIGHT,
	}

	public enum RiftMapCameraKind
	{
		RIFT_MAP_NO_CAMERA,
		RIFT_MAP_PERSPECTIVE_CAMERA,
		RIFT_MAP_ORTHOGRAPHIC_CAMERA,
	}

	public enum RiftEventKind
	{
		RIFT_EVENT_FIRE,
		RIFT_EVENT_DAMAGE,
		RIFT_EVENT_IMPACT,
		RIFT_EVENT_STAGGER,
		RIFT_EVENT_DESTROYED,
		RIFT_EVENT_EXPLOSION,
		RIFT_EVENT_SOUND,
		RIFT_EVENT_ANIMATION,
		RIFT_EVENT_CUE,
		RIFT_EVENT_SPAWN,
		RIFT_EVENT_NOISE,
		RIFT_EVENT_ACTION,
		RIFT_EVENT_REMOVED,
		RIFT_EVENT_RUNAWAY,
		RIFT_EVENT_OVERFLOW,
		RIFT_EVENT_BLOCK_START,
		RIFT_EVENT_BLOCK_FINISH,
		RIFT_EVENT_MISSION_END,
	}

	public enum RiftCraftResult
	{
		RIFT_CRAFT_DONE,
		RIFT_CRAFT_NO_RECIPE,
		RIFT_CRAFT_WRONG_STATION,
		RIFT_CRAFT_LACKS_TOOL,
		RIFT_CRAFT_LACKS_INGREDIENT,
		RIFT_CRAFT_NO_ROOM,
	}

	public enum RiftFitResult
	{
		RIFT_FIT_FITS,
		RIFT_FIT_NO_SOCKET,
		RIFT_FIT_TAKEN,
		RIFT_FIT_WRONG_TYPE,
	}

	public enum RiftBlockStatus
	{
		RIFT_BLOCK_IDLE,
		RIFT_BLOCK_RUNNING,
		RIFT_BLOCK_DONE,
		RIFT_BLOCK_FAILED,
		RIFT_BLOCK_STOPPED,
	}

	public enum RiftMissionResult
	{
		RIFT_MISSION_RUNNING,
		RIFT_MISSION_WON,
		RIFT_MISSION_LOST,
	}

	public enum RiftRockState
	{
		RIFT_ROCK_NEVER,
		RIFT_ROCK_HIDDEN,
		RIFT_ROCK_PRESENT,
		RIFT_ROCK_DUG,
	}

	public enum RiftTileSide
	{
		RIFT_NORTH,
		RIFT_EAST,
		RIFT_SOUTH,
		RIFT_WEST,
		RIFT_SIDE_COUNT,
	}

	public struct RiftError
	{
		public RiftErrorKind kind;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 508)] public byte[] message;
	}

	public struct RiftAllocator
	{
		public IntPtr allocate;
		public IntPtr release;
		public IntPtr context;
	}

	public struct RiftOpenOptions
	{
		public RiftAllocator allocator;
		public IntPtr game;
		[MarshalAs(UnmanagedType.U1)] public bool is_live;
	}

	public struct RiftDependency
	{
		public IntPtr id;
		public IntPtr range;
		public ulong lowest;
		public ulong below;
	}

	public struct RiftBundleInfo
	{
		public IntPtr path;
		public IntPtr id;
		public IntPtr name;
		public IntPtr description;
		public IntPtr author;
		public IntPtr game;
		public IntPtr language;
		public IntPtr version_text;
		public ulong version;
		public ulong content_hash;
		public ulong size;
		public IntPtr dependencies;
		public uint dependency_count;
		public uint shard;
		public uint shard_count;
	}

	public struct RiftData
	{
		public IntPtr source;
		public uint cell;
		public uint record;
	}

	public struct RiftAuthor
	{
		public IntPtr bundle;
		public RiftAuthorRole role;
	}

	public struct RiftAsset
	{
		public IntPtr name;
		public IntPtr bundle;
		public IntPtr bytes;
		public UIntPtr size;
		public RiftAssetKind kind;
		public RiftAssetFormat format;
		public uint width;
		public uint height;
		public uint level_count;
	}

	public struct RiftConditions
	{
		public int year;
		public int month;
		public int day;
		public IntPtr biome;
		public IntPtr switched_off;
		public UIntPtr switched_off_count;
	}

	public struct RiftMapInfo
	{
		public IntPtr name;
		public ulong digest;
		[MarshalAs(UnmanagedType.U1)] public bool has_grid;
		public double cell_size;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 2)] public double[] origin;
		public uint columns;
		public uint rows;
		public uint cell_count;
		public uint material_count;
		public uint texture_count;
		public uint image_count;
		public uint node_count;
		public uint model_count;
	}

	public struct RiftMapCell
	{
		public uint column;
		public uint row;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public double[] origin;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public float[] min;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public float[] max;
		public uint object_count;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = (int)RiftMapLayer.RIFT_MAP_LAYER_COUNT)] public uint[] mesh_count;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = (int)RiftMapLayer.RIFT_MAP_LAYER_COUNT)] public uint[] instance_count;
	}

	public struct RiftMapObject
	{
		public IntPtr name;
		public RiftPropKind kind;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public float[] min;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public float[] max;
	}

	public struct RiftMapRange
	{
		public uint @object;
		public uint first_index;
		public uint index_count;
	}

	public struct RiftMapMesh
	{
		public uint material;
		public IntPtr vertices;
		public uint vertex_count;
		public uint stride;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = (int)RiftMapAttribute.RIFT_MAP_ATTRIBUTE_COUNT)] public uint[] offsets;
		public IntPtr indices;
		public uint index_count;
		public IntPtr ranges;
		public uint range_count;
	}

	public struct RiftMapInstance
	{
		public uint model;
		public uint @object;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 16)] public float[] matrix;
	}

	public struct RiftGridSettings
	{
		public uint radius;
		public RiftGridShape shape;
		public double hysteresis;
	}

	public struct RiftGridSwap
	{
		public uint cell;
		public RiftMapLayer show;
	}

	public struct RiftMapRay
	{
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public double[] origin;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public double[] direction;
		public double max_distance;
	}

	public struct RiftMapHit
	{
		[MarshalAs(UnmanagedType.U1)] public bool exists;
		public double distance;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public double[] position;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public float[] normal;
		public uint cell;
		public uint @object;
	}

	public struct RiftCullRule
	{
		[MarshalAs(UnmanagedType.U1)] public bool is_off;
		public double radius;
		public double height;
	}

	public struct RiftCullQuery
	{
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public double[] camera;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public double[] player;
		[MarshalAs(UnmanagedType.U1)] public bool has_cursor;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public double[] cursor;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = (int)RiftPropKind.RIFT_PROP_KIND_COUNT)] public RiftCullRule[] rules;
		public RiftMapLayer layer;
	}

	public struct RiftCulledPart
	{
		public uint cell;
		public uint @object;
		public RiftPropKind kind;
		public uint mesh;
		public uint first_index;
		public uint index_count;
		public uint instance;
	}

	public struct RiftMapTexture
	{
		public uint image;
		public uint wrap_s;
		public uint wrap_t;
		public uint min_filter;
		public uint mag_filter;
	}

	public struct RiftMapTextureUse
	{
		public uint texture;
		public uint uv_set;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 2)] public float[] offset;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 2)] public float[] scale;
		public float rotation;
		public float strength;
	}

	public struct RiftMapMaterial
	{
		public IntPtr name;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 4)] public float[] base_colour;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public float[] emissive;
		public float metallic;
		public float roughness;
		public RiftMapAlphaMode alpha_mode;
		public float alpha_cutoff;
		[MarshalAs(UnmanagedType.U1)] public bool is_double_sided;
		[MarshalAs(UnmanagedType.U1)] public bool is_unlit;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = (int)RiftMapTextureSlot.RIFT_MAP_TEXTURE_SLOT_COUNT)] public RiftMapTextureUse[] textures;
		public IntPtr json;
	}

	public struct RiftMapImage
	{
		public IntPtr name;
		public IntPtr mime_type;
		public IntPtr bytes;
		public UIntPtr size;
	}

	public struct RiftMapLight
	{
		public RiftMapLightKind kind;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public float[] colour;
		public float intensity;
		public float range;
		public float inner_cone_angle;
		public float outer_cone_angle;
	}

	public struct RiftMapCamera
	{
		public RiftMapCameraKind kind;
		public float y_fov;
		public float aspect_ratio;
		public float x_magnification;
		public float y_magnification;
		public float z_near;
		public float z_far;
	}

	public struct RiftMapNode
	{
		public IntPtr name;
		public IntPtr extras;
		public uint parent;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 16)] public double[] matrix;
		public uint first_model;
		public uint model_count;
		public RiftMapLight light;
		public RiftMapCamera camera;
	}

	public struct RiftItemId
	{
		public uint index;
		public uint generation;
	}

	public struct RiftXyz
	{
		public double x;
		public double y;
		public double z;
	}

	public struct RiftSweep
	{
		public RiftXyz origin;
		public RiftXyz direction;
		public double length;
	}

	public struct RiftContact
	{
		public double distance;
		public RiftXyz normal;
		public RiftItemId item;
	}

	public struct RiftWorldDef
	{
		public ulong seed;
		public uint tick_ms;
		public uint max_projectiles;
		public uint max_waiting_events;
		public double cooldown_speed;
		public IntPtr cast;
		public IntPtr cast_context;
		public RiftAllocator allocator;
	}

	public struct RiftEvent
	{
		public RiftEventKind kind;
		public RiftItemId item;
		public RiftItemId other;
		public IntPtr name;
		public IntPtr point;
		public double value;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public double[] more;
		public RiftXyz position;
		public RiftXyz direction;
	}

	public struct RiftBodyDef
	{
		public double health;
		public double stagger;
		public IntPtr kind;
	}

	public struct RiftItemModel
	{
		public RiftItemId item;
		public IntPtr model;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 16)] public float[] transform;
	}

	public struct RiftStack
	{
		public IntPtr item;
		public long count;
	}

	public struct RiftStacks
	{
		public IntPtr stacks;
		public UIntPtr count;
		public UIntPtr capacity;
	}

	public struct RiftLootChance
	{
		public ulong seed;
		public IntPtr biome;
		public long level;
	}

	public struct RiftBuiltPiece
	{
		public RiftData definition;
		public IntPtr taken;
		public UIntPtr taken_count;
	}

	public struct RiftSocket
	{
		public IntPtr name;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public double[] position;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public double[] rotation;
	}

	public struct RiftVehicleStats
	{
		public double mass;
		public double power;
		public double top_speed;
		public double acceleration;
		public double braking_distance;
		public double range;
	}

	public struct RiftMatchChoice
	{
		public IntPtr rule;
		public double value;
	}

	public struct RiftMatch
	{
		public RiftData definition;
		public IntPtr preset;
		public IntPtr choices;
		public UIntPtr choice_count;
	}

	public struct RiftMatchRule
	{
		public double value;
		public double min;
		public double max;
		public double step;
		[MarshalAs(UnmanagedType.U1)] public bool is_preset;
	}

	public struct RiftReverb
	{
		public float near_weight;
		public float middle_weight;
		public float far_weight;
		public float outdoors_weight;
	}

	public struct RiftSoundPath
	{
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public double[] source;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public double[] listener;
		[MarshalAs(UnmanagedType.U1)] public bool crosses_force_field;
	}

	public struct RiftOcclusion
	{
		public float obstruction;
		public float occlusion;
	}

	public struct RiftMissionPoint
	{
		public IntPtr name;
		public RiftXyz position;
		public RiftXyz facing;
		public double radius;
	}

	public struct RiftMissionInfo
	{
		public IntPtr name;
		public IntPtr description;
		public IntPtr map;
		public RiftMissionPoint start;
		public RiftMissionResult result;
		public IntPtr ending;
		public IntPtr ending_text;
		public IntPtr next_map;
		public IntPtr next_mission;
	}

	public struct RiftObjective
	{
		public IntPtr name;
		public IntPtr text;
		public RiftBlockStatus status;
		[MarshalAs(UnmanagedType.U1)] public bool is_wait;
		[MarshalAs(UnmanagedType.U1)] public bool is_optional;
		public double count;
		public double goal;
		public double seconds;
		public double seconds_left;
		public RiftMissionPoint marker;
	}

	public struct RiftRockBlock
	{
		public IntPtr name;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public uint[] cells;
		public uint first_cell;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 16)] public double[] matrix;
		public uint present_count;
		public uint hidden_count;
		public uint dug_count;
	}

	public struct RiftRockCell
	{
		public RiftRockState state;
		public uint block;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public uint[] at;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public double[] centre;
	}

	public struct RiftRockPiece
	{
		public uint model;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 16)] public double[] matrix;
	}

	public struct RiftRockSpawns
	{
		public uint count;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 6)] public uint[] cells;
	}

	public struct RiftRockHit
	{
		public uint cell;
		public double distance;
		public RiftXyz normal;
	}

	public struct RiftTilesInfo
	{
		public uint columns;
		public uint rows;
		public double tile_size;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public double[] origin;
		public ulong seed;
	}

	public struct RiftPlacedTile
	{
		public uint column;
		public uint row;
		public IntPtr name;
		public IntPtr biome;
		public uint rotation;
		[MarshalAs(UnmanagedType.ByValArray, SizeConst = 3)] public double[] centre;
		public uint exits;
		public uint region;
	}

	[UnmanagedFunctionPointer(CallingConvention.Cdecl)]
	public delegate void RiftCast(IntPtr context, [In] ref RiftSweep sweep, IntPtr contacts);

	public static class Calls
	{
		const string Library = "riftmod";
		public const uint RIFT_MAP_NONE = uint.MaxValue;
		public const int RIFT_GRID_MAX_RADIUS = 4096;
		public const double RIFT_CULL_DEFAULT_RADIUS = 4.0;
		public const double RIFT_CULL_DEFAULT_HEIGHT = 10.0;
		public const int RIFT_LOOT_MAX_DEPTH = 32;
		public const int RIFT_LOOT_MAX_STEPS = 10000000;

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_bundle_open(IntPtr bytes, UIntPtr size, [In] ref RiftOpenOptions options, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_bundle_open_file([MarshalAs(UnmanagedType.LPUTF8Str)] string path, [In] ref RiftOpenOptions options, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern void rift_bundle_close(IntPtr bundle);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_bundle_info(IntPtr bundle);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_bundle_verify(IntPtr bundle, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_mods_open([MarshalAs(UnmanagedType.LPUTF8Str)] string path, [In] ref RiftOpenOptions options, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_mods_mount([In] IntPtr[] bundles, UIntPtr count, [In] ref RiftOpenOptions options, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern void rift_mods_close(IntPtr mods);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern UIntPtr rift_mods_count(IntPtr mods);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_mods_bundle(IntPtr mods, UIntPtr number);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern ulong rift_mods_hash(IntPtr mods);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_mods_reload(IntPtr mods, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern RiftData rift_definition_find(IntPtr mods, [MarshalAs(UnmanagedType.LPUTF8Str)] string id, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern UIntPtr rift_definition_count(IntPtr mods);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_definition_next(IntPtr mods, [In, Out] ref RiftData definition, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_definition_id(RiftData definition);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern UIntPtr rift_definition_authors(IntPtr mods, [MarshalAs(UnmanagedType.LPUTF8Str)] string id, [In, Out] RiftAuthor[] authors, UIntPtr capacity);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern RiftData rift_data_get(RiftData block, [MarshalAs(UnmanagedType.LPUTF8Str)] string name);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern UIntPtr rift_data_count(RiftData data);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern RiftData rift_data_at(RiftData data, UIntPtr index);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern RiftDataType rift_data_type(RiftData data);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_data_name(RiftData data);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_data_bundle(RiftData data);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_data_boolean(RiftData data, [MarshalAs(UnmanagedType.U1)] bool otherwise);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern long rift_data_integer(RiftData data, long otherwise);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern double rift_data_number(RiftData data, double otherwise);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_data_text(RiftData data, IntPtr otherwise);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern UIntPtr rift_data_vector(RiftData data, [In, Out] double[] parts);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_data_has(RiftData list, [MarshalAs(UnmanagedType.LPUTF8Str)] string text);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_text_find(IntPtr mods, IntPtr key, [MarshalAs(UnmanagedType.LPUTF8Str)] string language);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_asset_find(IntPtr mods, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, [In, Out] ref RiftAsset asset, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_season_next(IntPtr mods, [In, Out] ref RiftData season, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_season_is_on(RiftData season, [In] ref RiftConditions conditions);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_swaps_create(IntPtr mods, [In] ref RiftConditions conditions, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern void rift_swaps_destroy(IntPtr swaps);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_swaps_apply(IntPtr swaps, IntPtr name);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_map_name(IntPtr mods, uint number, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_map_open(IntPtr mods, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern void rift_map_close(IntPtr map);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_map_info(IntPtr map);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_map_cell(IntPtr map, uint cell, [In, Out] ref RiftMapCell result);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern uint rift_map_cell_at(IntPtr map, [In] double[] position);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_map_object(IntPtr map, uint cell, uint @object, [In, Out] ref RiftMapObject result, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_map_load_mesh(IntPtr map, uint cell, RiftMapLayer layer, uint mesh, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_map_load_model(IntPtr map, uint model, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern void rift_map_free_mesh(IntPtr map, IntPtr mesh);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_map_instance(IntPtr map, uint cell, RiftMapLayer layer, uint instance, [In, Out] ref RiftMapInstance result, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_grid_create(IntPtr map, [In] ref RiftGridSettings settings, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern void rift_grid_destroy(IntPtr grid);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_grid_configure(IntPtr grid, [In] ref RiftGridSettings settings, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_grid_set_viewer(IntPtr grid, uint viewer, [In] double[] position, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern void rift_grid_remove_viewer(IntPtr grid, uint viewer);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern UIntPtr rift_grid_take_swaps(IntPtr grid, [In, Out] RiftGridSwap[] swaps, UIntPtr budget);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern UIntPtr rift_grid_pending_swaps(IntPtr grid);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern RiftMapLayer rift_grid_shown_layer(IntPtr grid, uint cell);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_map_caster_create(IntPtr map, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern void rift_map_caster_destroy(IntPtr caster);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_map_cast_ray(IntPtr caster, [In] ref RiftMapRay ray, [In, Out] ref RiftMapHit hit, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_map_cull(IntPtr map, [In] ref RiftCullQuery query, [In, Out] RiftCulledPart[] parts, UIntPtr capacity, [In, Out] ref UIntPtr count, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_map_material(IntPtr map, uint material, [In, Out] ref RiftMapMaterial result, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_map_texture(IntPtr map, uint texture, [In, Out] ref RiftMapTexture result, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_map_image(IntPtr map, uint image, [In, Out] ref RiftMapImage result, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_map_node(IntPtr map, uint node, [In, Out] ref RiftMapNode result, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_map_node_file(IntPtr map, ref IntPtr bytes, [In, Out] ref UIntPtr size, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern void rift_contacts_add(IntPtr contacts, [In] ref RiftContact contact);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_world_create(IntPtr mods, [In] ref RiftWorldDef def, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern void rift_world_destroy(IntPtr world);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_world_error(IntPtr world);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern UIntPtr rift_world_tick(IntPtr world, [In, Out] RiftEvent[] events, UIntPtr capacity);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern UIntPtr rift_world_events(IntPtr world, [In, Out] RiftEvent[] events, UIntPtr capacity);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern ulong rift_world_ticks(IntPtr world);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern uint rift_world_name(IntPtr world, [MarshalAs(UnmanagedType.LPUTF8Str)] string name);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern UIntPtr rift_world_projectiles(IntPtr world, [In, Out] RiftSweep[] flights, UIntPtr capacity);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern RiftItemId rift_item_spawn(IntPtr world, [MarshalAs(UnmanagedType.LPUTF8Str)] string id);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern RiftItemId rift_body_spawn(IntPtr world, [In] ref RiftBodyDef def);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern void rift_item_remove(IntPtr world, RiftItemId item);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_item_id(IntPtr world, RiftItemId item);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_item_send(IntPtr world, RiftItemId item, [MarshalAs(UnmanagedType.LPUTF8Str)] string @event);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_item_signal(IntPtr world, RiftItemId item, uint @event, double value);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_item_hurt(IntPtr world, RiftItemId item, double damage, [MarshalAs(UnmanagedType.LPUTF8Str)] string type);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_item_place(IntPtr world, RiftItemId item, RiftXyz position, RiftXyz aim);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_item_pose(IntPtr world, RiftItemId item, [In, Out] ref RiftXyz position, [In, Out] ref RiftXyz aim);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_item_hold(IntPtr world, RiftItemId item, RiftItemId holder);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_item_state(IntPtr world, RiftItemId item);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_item_get(IntPtr world, RiftItemId item, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, [In, Out] ref double value);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_item_set(IntPtr world, RiftItemId item, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, double value);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_item_attach(IntPtr world, RiftItemId host, [MarshalAs(UnmanagedType.LPUTF8Str)] string slot, RiftItemId part);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_item_detach(IntPtr world, RiftItemId part);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern RiftItemId rift_item_in_slot(IntPtr world, RiftItemId host, [MarshalAs(UnmanagedType.LPUTF8Str)] string slot);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern UIntPtr rift_item_models(IntPtr world, RiftItemId item, [In, Out] RiftItemModel[] models, UIntPtr capacity);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_item_point(IntPtr world, RiftItemId item, [MarshalAs(UnmanagedType.LPUTF8Str)] string point, [In, Out] float[] transform);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern UIntPtr rift_item_save(IntPtr world, RiftItemId item, [In, Out] byte[] bytes, UIntPtr capacity);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern RiftItemId rift_item_restore(IntPtr world, [In] byte[] bytes, UIntPtr size);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern UIntPtr rift_world_save(IntPtr world, [In, Out] byte[] bytes, UIntPtr capacity);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_world_restore(IntPtr world, [In] byte[] bytes, UIntPtr size);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_world_reload(IntPtr world, IntPtr mods);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_loot_roll(IntPtr mods, RiftData table, [In, Out] ref RiftLootChance chance, [In, Out] ref RiftStacks drops, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern RiftCraftResult rift_craft_check(RiftData definition, [In] ref RiftStacks inventory, [MarshalAs(UnmanagedType.LPUTF8Str)] string station, [In, Out] ref RiftStack lacking);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern RiftCraftResult rift_craft(RiftData definition, [In, Out] ref RiftStacks inventory, [MarshalAs(UnmanagedType.LPUTF8Str)] string station);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern RiftFitResult rift_piece_fit([In] ref RiftBuiltPiece host, [MarshalAs(UnmanagedType.LPUTF8Str)] string socket, RiftData piece, [In, Out] ref RiftSocket found);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_vehicle_stats(IntPtr mods, IntPtr world, RiftItemId vehicle, [In, Out] ref RiftVehicleStats stats);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_match_rule([In] ref RiftMatch match, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, [In, Out] ref RiftMatchRule rule);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_match_seat([In] ref RiftMatch match, uint humans, [In, Out] ref uint bots);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_match_is_over([In] ref RiftMatch match, double most_kills, double seconds);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_match_map([In] ref RiftMatch match, ulong round);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_acoustics_create(IntPtr map, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern void rift_acoustics_destroy(IntPtr acoustics);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern RiftReverb rift_acoustics_reverb(IntPtr acoustics, [In] double[] position);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern void rift_acoustics_use_rock(IntPtr acoustics, IntPtr rock);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern RiftOcclusion rift_acoustics_occlusion(IntPtr acoustics, [In] ref RiftSoundPath path);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern void rift_reverb_follow([In, Out] ref RiftReverb current, RiftReverb target, double seconds);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern void rift_occlusion_follow([In, Out] ref RiftOcclusion current, RiftOcclusion target, double seconds);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_mission_next(IntPtr mods, [MarshalAs(UnmanagedType.LPUTF8Str)] string map, [In, Out] ref RiftData mission, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern RiftItemId rift_mission_start(IntPtr world, [MarshalAs(UnmanagedType.LPUTF8Str)] string id, RiftItemId player);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_mission_info(IntPtr world, RiftItemId mission, [In, Out] ref RiftMissionInfo info);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern UIntPtr rift_mission_objectives(IntPtr world, RiftItemId mission, [In, Out] RiftObjective[] objectives, UIntPtr capacity);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern RiftBlockStatus rift_mission_block(IntPtr world, RiftItemId mission, [MarshalAs(UnmanagedType.LPUTF8Str)] string block);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern UIntPtr rift_mission_points(IntPtr world, RiftItemId mission, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, [In, Out] RiftMissionPoint[] points, UIntPtr capacity);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_mission_count_kill(IntPtr world, RiftItemId mission, [MarshalAs(UnmanagedType.LPUTF8Str)] string item);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_mission_count_dug(IntPtr world, RiftItemId mission, uint cells);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_rock_create(IntPtr map, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern void rift_rock_destroy(IntPtr rock);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_rock_block(IntPtr rock, uint block, [In, Out] ref RiftRockBlock result);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_rock_cell(IntPtr rock, uint cell, [In, Out] ref RiftRockCell result);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern UIntPtr rift_rock_present(IntPtr rock, [In, Out] uint[] cells, UIntPtr capacity);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern UIntPtr rift_rock_boulder(IntPtr rock, uint cell, [In, Out] RiftRockPiece[] pieces, UIntPtr capacity);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_rock_dig(IntPtr rock, uint cell, [In, Out] ref RiftRockSpawns spawns);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern uint rift_rock_at(IntPtr rock, [In] double[] position);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_rock_cast(IntPtr rock, [In] ref RiftSweep sweep, [In, Out] ref RiftRockHit hit);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern UIntPtr rift_rock_save(IntPtr rock, [In, Out] byte[] bytes, UIntPtr capacity);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_rock_restore(IntPtr rock, [In] byte[] bytes, UIntPtr size, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_tiles_open(IntPtr map, [In, Out] ref RiftError error);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern void rift_tiles_close(IntPtr tiles);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		public static extern IntPtr rift_tiles_info(IntPtr tiles);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_tiles_get(IntPtr tiles, uint column, uint row, [In, Out] ref RiftPlacedTile result);

		[DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
		[return: MarshalAs(UnmanagedType.U1)] public static extern bool rift_tiles_at(IntPtr tiles, [In] double[] position, [In, Out] ref RiftPlacedTile result);
	}
}
