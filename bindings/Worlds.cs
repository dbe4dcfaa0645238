// The world of live items, in C#'s own terms.
namespace Riftmod
{
	using System;
	using System.Collections.Generic;
	using System.Runtime.ExceptionServices;
	using System.Runtime.InteropServices;
	using Riftmod.Native;

	/// <summary>RiftEventKind, in riftmod/runtime.h, says what its values mean.</summary>
	public sealed class WorldEvent
	{
		public RiftEventKind Kind;
		public string Name, Point;
		public RiftEvent Values;
	}

	/// <summary>Live items, played in whole ticks. One thread uses it at a time.</summary>
	public sealed class World : Resource
	{
		/// <summary>What a sweep enters in the game's world, in any order.</summary>
		public delegate IEnumerable<RiftContact> Cast(RiftSweep sweep);

		// It keeps the callback from being collected, and an exception from unwinding through the runtime.
		sealed class Sweeper
		{
			public readonly RiftCast Callback;
			public ExceptionDispatchInfo Fault;

			public Sweeper(Cast cast)
			{
				Callback = (IntPtr context, ref RiftSweep sweep, IntPtr contacts) =>
				{
					try
					{
						foreach (RiftContact each in cast(sweep))
						{
							RiftContact contact = each;
							Calls.rift_contacts_add(contacts, ref contact);
						}
					}
					catch (Exception fault) { Fault = ExceptionDispatchInfo.Capture(fault); }
				};
			}
		}

		readonly Sweeper sweeper;
		readonly RiftEvent[] batch = new RiftEvent[32];

		/// <summary>Without a cast, nothing is ever hit. What it throws comes out of the next Tick.</summary>
		public World(Mods mods, RiftWorldDef settings = default(RiftWorldDef), Cast cast = null)
			: this(mods, settings, cast == null ? null : new Sweeper(cast)) { }

		World(Mods mods, RiftWorldDef settings, Sweeper sweeper)
			: base(Create(mods, settings, sweeper), Calls.rift_world_destroy, mods)
		{
			this.sweeper = sweeper;
		}

		static IntPtr Create(Mods mods, RiftWorldDef settings, Sweeper sweeper)
		{
			if (sweeper != null)
				settings.cast = Marshal.GetFunctionPointerForDelegate(sweeper.Callback);
			return Checked((ref RiftError e) => Calls.rift_world_create(mods.Handle, ref settings, ref e));
		}

		void Require(bool isDone)
		{
			if (!isDone)
				throw new RiftException(Marshal.PtrToStructure<RiftError>(Calls.rift_world_error(Handle)));
		}

		RiftItemId Made(RiftItemId item)
		{
			Require(Id(item) != null);
			return item;
		}

		public ulong Ticks => Calls.rift_world_ticks(Handle);

		public List<WorldEvent> Tick()
		{
			var events = new List<WorldEvent>();
			int count = (int)Calls.rift_world_tick(Handle, batch, (UIntPtr)batch.Length);
			for (; count > 0; count = (int)Calls.rift_world_events(Handle, batch, (UIntPtr)batch.Length))
				for (int i = 0; i < count; i++)
					events.Add(new WorldEvent { Kind = batch[i].kind, Name = Utf8.Read(batch[i].name),
						Point = Utf8.Read(batch[i].point), Values = batch[i] });
			if (sweeper != null)
				System.Threading.Interlocked.Exchange(ref sweeper.Fault, null)?.Throw();
			return events;
		}

		public RiftSweep[] Projectiles =>
			Sized<RiftSweep>((flights, capacity) => Calls.rift_world_projectiles(Handle, flights, capacity));

		public RiftItemId Spawn(string id) => Made(Calls.rift_item_spawn(Handle, id));

		/// <summary>A player, creature or target that the game defines itself.</summary>
		public RiftItemId SpawnBody(double health, double stagger = 0, string kind = null)
		{
			using (var name = new Utf8(kind))
			{
				var body = new RiftBodyDef { health = health, stagger = stagger, kind = name.Pointer };
				return Made(Calls.rift_body_spawn(Handle, ref body));
			}
		}

		// These give null or false for an item that is gone.
		public string Id(RiftItemId item) => Utf8.Read(Calls.rift_item_id(Handle, item));
		public string State(RiftItemId item) => Utf8.Read(Calls.rift_item_state(Handle, item));
		public bool Send(RiftItemId item, string name) => Calls.rift_item_send(Handle, item, name);
		public bool Hurt(RiftItemId item, double damage, string type = null) => Calls.rift_item_hurt(Handle, item, damage, type);
		public bool Place(RiftItemId item, RiftXyz position, RiftXyz aim) => Calls.rift_item_place(Handle, item, position, aim);
		public bool Hold(RiftItemId item, RiftItemId holder) => Calls.rift_item_hold(Handle, item, holder);
		public bool Attach(RiftItemId host, RiftItemId part, string slot = null) => Calls.rift_item_attach(Handle, host, slot, part);
		public bool Detach(RiftItemId part) => Calls.rift_item_detach(Handle, part);
		public bool Set(RiftItemId item, string name, double value) => Calls.rift_item_set(Handle, item, name, value);
		public void Remove(RiftItemId item) => Calls.rift_item_remove(Handle, item);

		public double? Get(RiftItemId item, string name)
		{
			double value = 0;
			return Calls.rift_item_get(Handle, item, name, ref value) ? value : (double?)null;
		}

		static T[] Sized<T>(Func<T[], UIntPtr, UIntPtr> fill)
		{
			var items = new T[(int)fill(null, UIntPtr.Zero)];
			fill(items, (UIntPtr)items.Length);
			return items;
		}

		public byte[] Save() => Sized<byte>((bytes, capacity) => Calls.rift_world_save(Handle, bytes, capacity));
		public byte[] Save(RiftItemId item) => Sized<byte>((bytes, capacity) => Calls.rift_item_save(Handle, item, bytes, capacity));
		public void Restore(byte[] saved) => Require(Calls.rift_world_restore(Handle, saved, (UIntPtr)saved.Length));
		public RiftItemId RestoreItem(byte[] saved) => Made(Calls.rift_item_restore(Handle, saved, (UIntPtr)saved.Length));

		/// <summary>Goes on with other content. If that throws, the old content plays on.</summary>
		public void Reload(Mods mods)
		{
			Require(Calls.rift_world_reload(Handle, mods.Handle));
			MoveTo(mods);
		}
	}
}
