// Mods and their definitions, in C#'s own terms.
namespace Riftmod
{
	using System;
	using System.Collections.Generic;
	using System.Runtime.InteropServices;
	using System.Text;
	using System.Threading;
	using Riftmod.Native;

	public sealed class RiftException : Exception
	{
		public readonly RiftErrorKind Kind;

		public RiftException(RiftError error)
			: base(Encoding.UTF8.GetString(error.message, 0, Array.IndexOf(error.message, (byte)0)))
		{
			Kind = error.kind;
		}

		internal static void ThrowIf(RiftError error)
		{
			if (error.kind != RiftErrorKind.RIFT_OK)
				throw new RiftException(error);
		}
	}

	/// <summary>An object of the runtime. It is closed once it, and all that was made from it, are disposed of.</summary>
	public abstract class Resource : IDisposable
	{
		internal delegate T Call<T>(ref RiftError error);
		readonly IntPtr handle;
		readonly Action<IntPtr> close;
		Resource owner;
		int users = 1, isDisposed;

		internal Resource(IntPtr handle, Action<IntPtr> close, Resource owner = null)
		{
			this.handle = handle;
			this.close = close;
			MoveTo(owner);
		}

		/// <summary>For the calls of Riftmod.Native.</summary>
		public IntPtr Handle
		{
			get
			{
				if (isDisposed != 0)
					throw new ObjectDisposedException(GetType().Name);
				return handle;
			}
		}

		public void Dispose()
		{
			if (Interlocked.Exchange(ref isDisposed, 1) == 0)
				Release();
		}

		internal static T Checked<T>(Call<T> call)
		{
			var error = new RiftError();
			T result = call(ref error);
			RiftException.ThrowIf(error);
			return result;
		}

		internal static byte[] Copied(IntPtr bytes, UIntPtr size)
		{
			var copy = new byte[checked((int)(ulong)size)];
			Marshal.Copy(bytes, copy, 0, copy.Length);
			return copy;
		}

		internal void MoveTo(Resource newOwner)
		{
			if (newOwner != null)
				Interlocked.Increment(ref newOwner.users);
			owner?.Release();
			owner = newOwner;
		}

		void Release()
		{
			if (Interlocked.Decrement(ref users) > 0)
				return;
			close(handle);
			owner?.Release();
		}
	}

	/// <summary>Text for the runtime that stays in place until it is disposed of. Null gives a null pointer.</summary>
	public struct Utf8 : IDisposable
	{
		public readonly IntPtr Pointer;

		public Utf8(string text)
		{
			Pointer = IntPtr.Zero;
			if (text == null)
				return;
			byte[] bytes = Encoding.UTF8.GetBytes(text + "\0");
			Pointer = Marshal.AllocHGlobal(bytes.Length);
			Marshal.Copy(bytes, 0, Pointer, bytes.Length);
		}

		public void Dispose() => Marshal.FreeHGlobal(Pointer);

		public static string Read(IntPtr text)
		{
			if (text == IntPtr.Zero)
				return null;
			int size = 0;
			while (Marshal.ReadByte(text, size) != 0)
				size++;
			byte[] bytes = new byte[size];
			Marshal.Copy(text, bytes, 0, size);
			return Encoding.UTF8.GetString(bytes);
		}
	}

	/// <summary>A colour is red, green, blue and alpha.</summary>
	public struct Vector
	{
		public double X, Y, Z, W;
	}

	public enum DataType { None, Boolean, Integer, Number, Text, Vector, List, Block }

	/// <summary>A definition, or any value in one. It throws if it is used after its Mods is disposed of.</summary>
	public struct Data
	{
		public static readonly Data None = new Data();
		readonly Mods mods;
		readonly RiftData data;

		internal Data(Mods mods, RiftData data)
		{
			this.mods = mods;
			this.data = data;
		}

		public RiftData Handle => mods == null || mods.Handle != IntPtr.Zero ? data : None.data;
		public DataType Type => (DataType)Calls.rift_data_type(Handle);
		public bool Exists => Type != DataType.None;
		public string Name => Utf8.Read(Calls.rift_data_name(Handle));
		public string Id => Utf8.Read(Calls.rift_definition_id(Handle));
		/// <summary>The mod that gave this value, or null.</summary>
		public Mod Author => Exists ? new Mod(Calls.rift_data_bundle(Handle)) : null;

		public Data this[string name] => new Data(mods, Calls.rift_data_get(Handle, name));
		public Data this[int index] => new Data(mods, Calls.rift_data_at(Handle, (UIntPtr)unchecked((uint)index)));
		public int Count => (int)Calls.rift_data_count(Handle);
		/// <summary>A list's first entry, or a single value itself.</summary>
		public Data First => Type == DataType.List ? this[0] : this;

		public bool Boolean(bool otherwise = false) => Calls.rift_data_boolean(Handle, otherwise);
		public long Integer(long otherwise = 0) => Calls.rift_data_integer(Handle, otherwise);
		public double Number(double otherwise = 0) => Calls.rift_data_number(Handle, otherwise);
		public string Text(string otherwise = "") => Utf8.Read(Calls.rift_data_text(Handle, IntPtr.Zero)) ?? otherwise;
		public bool Has(string text) => Calls.rift_data_has(Handle, text);

		public Vector Vector(double x = 0, double y = 0, double z = 0, double w = 0)
		{
			double[] parts = { x, y, z, w };
			Calls.rift_data_vector(Handle, parts);
			return new Vector { X = parts[0], Y = parts[1], Z = parts[2], W = parts[3] };
		}

		public int Word(string[] words, int otherwise)
		{
			int index = Array.IndexOf(words, Text(null));
			return index < 0 ? otherwise : index;
		}

		public ulong Flags(string[] words, ulong otherwise)
		{
			ulong flags = 0;
			for (int i = 0; i < words.Length && i < 64; i++)
				flags |= Has(words[i]) ? 1UL << i : 0;
			return Type == DataType.List ? flags : otherwise;
		}

		/// <summary>One value counts as a list of one, so a field may become a list.</summary>
		public T[] ToArray<T>(Func<Data, T> read, params T[] otherwise)
		{
			if (Type != DataType.List)
				return Exists ? new[] { read(this) } : otherwise;
			var entries = new T[Count];
			for (int i = 0; i < entries.Length; i++)
				entries[i] = read(this[i]);
			return entries;
		}
	}

	public sealed class Mod
	{
		public readonly string Id, Name, Version, Author, Description, Path;

		internal Mod(IntPtr bundle)
		{
			var info = Marshal.PtrToStructure<RiftBundleInfo>(Calls.rift_bundle_info(bundle));
			Id = Utf8.Read(info.id);
			Name = Utf8.Read(info.name);
			Version = Utf8.Read(info.version_text);
			Author = Utf8.Read(info.author);
			Description = Utf8.Read(info.description);
			Path = Utf8.Read(info.path);
		}
	}

	public sealed class Asset
	{
		public byte[] Bytes;
		public RiftAssetKind Kind;
		public RiftAssetFormat Format;
		public int Width, Height, LevelCount;
	}

	/// <summary>Mounted bundles. Any number of threads may use it at once, until it is disposed of.</summary>
	public sealed class Mods : Resource
	{
		delegate bool Next(IntPtr mods, ref RiftData definition, ref RiftError error);

		Mods(IntPtr handle) : base(handle, Calls.rift_mods_close) { }

		/// <summary>One bundle, or a folder of them. Live ones can be rebuilt while the game runs.</summary>
		public static Mods Open(string path, string game = null, bool isLive = false)
		{
			using (var name = new Utf8(game))
			{
				var options = new RiftOpenOptions { game = name.Pointer, is_live = isLive };
				var error = new RiftError();
				return Made(Calls.rift_mods_open(path, ref options, ref error), error);
			}
		}

		static Mods Made(IntPtr handle, RiftError error)
		{
			RiftException.ThrowIf(error);
			return handle == IntPtr.Zero ? null : new Mods(handle);
		}

		/// <summary>A new set if a file has changed, or else null. It throws, once, if the new files are bad.</summary>
		public Mods Reload()
		{
			var error = new RiftError();
			return Made(Calls.rift_mods_reload(Handle, ref error), error);
		}

		public ulong Hash => Calls.rift_mods_hash(Handle);

		public IEnumerable<Mod> LoadOrder
		{
			get
			{
				for (uint i = 0; i < (uint)Calls.rift_mods_count(Handle); i++)
					yield return new Mod(Calls.rift_mods_bundle(Handle, (UIntPtr)i));
			}
		}

		/// <summary>None if no mod defines it.</summary>
		public Data Find(string id)
		{
			var error = new RiftError();
			RiftData definition = Calls.rift_definition_find(Handle, id, ref error);
			ThrowUnlessAbsent(error);
			return new Data(this, definition);
		}

		public IEnumerable<Data> Definitions => Each(Calls.rift_definition_next);
		public IEnumerable<Data> Seasons => Each(Calls.rift_season_next);

		IEnumerable<Data> Each(Next next)
		{
			var definition = new RiftData();
			var error = new RiftError();
			while (next(Handle, ref definition, ref error))
				yield return new Data(this, definition);
			RiftException.ThrowIf(error);
		}

		static void ThrowUnlessAbsent(RiftError error)
		{
			if (error.kind != RiftErrorKind.RIFT_ERROR_NOT_FOUND)
				RiftException.ThrowIf(error);
		}

		public string Text(string key, string language)
		{
			using (var kept = new Utf8(key))
				return Utf8.Read(Calls.rift_text_find(Handle, kept.Pointer, language));
		}

		/// <summary>Null if no mod has it.</summary>
		public Asset FindAsset(string name)
		{
			var found = new RiftAsset();
			var error = new RiftError();
			bool exists = Calls.rift_asset_find(Handle, name, ref found, ref error);
			ThrowUnlessAbsent(error);
			if (!exists)
				return null;
			return new Asset { Bytes = Copied(found.bytes, found.size), Kind = found.kind, Format = found.format,
				Width = (int)found.width, Height = (int)found.height, LevelCount = (int)found.level_count };
		}
	}

	/// <summary>The swaps of the seasons that are on. Make a new one whenever a condition changes.</summary>
	public sealed class Swaps : Resource
	{
		public Swaps(Mods mods, DateTime today, string biome = null, params string[] switchedOff)
			: base(Create(mods, today, biome, switchedOff), Calls.rift_swaps_destroy, mods) { }

		static IntPtr Create(Mods mods, DateTime today, string biome, string[] switchedOff)
		{
			IntPtr set = mods.Handle, handle;
			var names = Array.ConvertAll(switchedOff, id => new Utf8(id ?? ""));
			var pinned = GCHandle.Alloc(Array.ConvertAll(names, name => name.Pointer), GCHandleType.Pinned);
			var error = new RiftError();
			using (var place = new Utf8(biome))
			{
				var conditions = new RiftConditions { year = today.Year, month = today.Month, day = today.Day,
					biome = place.Pointer, switched_off = pinned.AddrOfPinnedObject(),
					switched_off_count = (UIntPtr)names.Length };
				handle = Calls.rift_swaps_create(set, ref conditions, ref error);
			}
			pinned.Free();
			Array.ForEach(names, name => name.Dispose());
			RiftException.ThrowIf(error);
			return handle;
		}

		/// <summary>The asset to show in place of this one, or the name itself.</summary>
		public string Apply(string name)
		{
			using (var kept = new Utf8(name))
				return Utf8.Read(Calls.rift_swaps_apply(Handle, kept.Pointer));
		}
	}
}
