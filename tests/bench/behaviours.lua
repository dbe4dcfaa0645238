-- The machines of bench_behaviour.py by hand. Like the runtime, they sleep until a timer is due, cool only when
-- looked at, and write events into arrays that are kept.
local id, count, ticks, period = ...
count, ticks, period = tonumber(count), tonumber(ticks), tonumber(period)
local NEVER, DT = math.maxinteger, 0.033
local machines, wakes, kinds, sources, values = {}, {}, {}, {}, {}
local now, pending, total = 0, 0, 0

local function emit(kind, source, value)
	local n = pending + 1
	kinds[n], sources[n], values[n], pending = kind, source, value, n
end

local ready, cycling, reloading = {}, {}, {}
function ready.trigger(m, i)
	local heat = m.heat - 0.8 * (now - m.heated) * DT
	if heat < 0 then heat = 0 end
	if m.ammo > 0 and heat < 1 then
		heat = heat + 0.9
		m.ammo, m.heat, m.heated = m.ammo - 1, heat > 3 and 3 or heat, now
		emit("fire", i, 0)
		m.state, wakes[i] = cycling, now + 13
	elseif m.ammo == 0 then
		m.state, wakes[i] = reloading, now + 61
	end
end
function cycling.tick(m, i) m.state, wakes[i] = ready, NEVER end
function reloading.tick(m, i) m.ammo, m.state, wakes[i] = 5, ready, NEVER end

local idle, running = {}, {}
function idle.trigger(m, i) m.fuel, m.state, wakes[i] = 2, running, 0 end
function running.tick(m, i)
	local fuel = m.fuel - DT
	if fuel < 0 then fuel = 0 end
	m.fuel, m.work = fuel, m.work + 10 * DT
	if fuel == 0 then
		emit("noise", i, m.work)
		m.state, wakes[i] = idle, NEVER
	end
end

for i = 1, count do
	machines[i] = id == "bench:rifle" and {state = ready, ammo = 5, heat = 0, heated = 0} or {state = idle, fuel = 0, work = 0}
	wakes[i] = NEVER
end

local start = os.clock()
for tick = 0, ticks - 1 do
	now, pending = tick, 0
	local wakes, machines = wakes, machines
	for i = 1, count do
		if wakes[i] <= tick then
			local m = machines[i]
			m.state.tick(m, i)
		end
	end
	for i = tick % period + 1, count, period do
		local m = machines[i]
		local trigger = m.state.trigger
		if trigger then trigger(m, i) end
	end
	total = total + pending
end
print(os.clock() - start, total, "-")
