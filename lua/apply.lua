-- Applies a batch of writes, each all or nothing, and journals them in one entry.
--
-- ARGV   the attempt's id; the last entry that the caller knows the ledger to have; the largest backlog in bytes;
--        then for each write: header, record, memo, moves. A write with no memo is not journaled.
-- Reply  status, the link before this call, then for each write an outcome and its data:
--        applied (movements), replayed (marker), refused (faults), in_progress, conflict, outside_window,
--        backlog_full, closed

local call, pack, unpack_fields = redis.call, struct.pack, struct.unpack -- A global is slow to find in a script.

local HEADER = '>c16dBBdd' .. 'c17c8c8Bd' .. 'Bc16c8I4c16c16'
local NO_RECORD = string.rep('\0', 8)
local DUE = { NEVER = 0, AT = 1, FORGET = 2 }
local MARK = { NONE = 0, CLAIM = 1, COMPLETE = 2, UNCLAIM = 3 }
local MARKER_STATE = { CLAIMED = 0, DONE = 1, DURABLE = 2 }

local status = partition.status()
local now, number, link_before = status.now, status.number + 1, status.link
local open = status.state == 'open' and status.number >= tonumber(ARGV[2])
local backlog_full = status.offset - status.committed_offset > tonumber(ARGV[3])

-- A script that fails keeps its earlier writes, so all are staged here until every outcome is decided.
local counters, records, markers, schedule, changes = {}, {}, {}, {}, {}

local function staged(hash, values, field)
  local value = values[field]
  if value == nil then
    return call('HGET', hash, field)
  end
  return value
end

local function read_counter(key)
  return staged(partition.counters, counters, key)
end

local function decide(header, record, memo, list)
  local epoch, deadline, durable, frees, from, before,
    key, expected, stamp, due, due_at,
    mark, operation, fingerprint, expires, subject, claim = unpack_fields(HEADER, header)

  if not open or epoch ~= status.epoch then
    return 'closed'
  end
  local marker = mark ~= MARK.NONE and staged(partition.markers, markers, operation)
  if marker then
    local state, _, expiry, _, holder = unpack_fields(partition.MARKER, marker)
    if expiry * 1000000 > now then
      if state ~= MARKER_STATE.CLAIMED then
        return 'replayed', marker
      elseif holder ~= claim then
        return 'in_progress'
      end
    end
  end

  local written, written_durably = 0, 0
  if #record > 0 then
    local stored, found = staged(partition.records, records, key), NO_RECORD
    if stored then
      found, written, written_durably = unpack_fields(partition.RECORD, stored)
    end
    if found == stamp then
      return 'applied' -- The driver sent this write twice.
    elseif found ~= expected then
      return 'conflict'
    end
  end
  if now > deadline or now < from or (before > 0 and now >= before) then
    return 'outside_window'
  elseif backlog_full and frees == 0 then
    return 'backlog_full'
  end
  local faults, changed, movements = moves.try(list, read_counter, now)
  if faults then
    return 'refused', faults
  end

  for counter, levels in pairs(changed) do
    counters[counter] = levels
  end
  if #memo > 0 then
    changes[#changes + 1] = pack('>I4I4I4', #memo, #record, #movements) .. memo .. record .. movements
    written, written_durably = number, durable == 1 and number or written_durably
  end
  if #record > 0 then
    records[key] = pack(partition.RECORD, stamp, written, written_durably) .. record
    schedule[key] = { due = due, at = due_at, is_new = expected == NO_RECORD and not schedule[key] }
  end
  if mark == MARK.CLAIM then
    markers[operation] = pack(partition.MARKER, MARKER_STATE.CLAIMED, fingerprint, expires, 0, claim)
  elseif mark == MARK.COMPLETE then
    local state = durable == 1 and MARKER_STATE.DURABLE or MARKER_STATE.DONE
    markers[operation] = pack(partition.MARKER, state, fingerprint, expires, number, subject)
  elseif mark == MARK.UNCLAIM then
    markers[operation] = false
  end
  return 'applied', movements
end

local reply = { false, link_before }
for at = 4, #ARGV, 4 do
  local outcome, data = decide(ARGV[at], ARGV[at + 1], ARGV[at + 2], ARGV[at + 3])
  reply[#reply + 1] = outcome
  reply[#reply + 1] = data or ''
end

-- The point of no return. The journal goes first: if it is refused, nothing else has been written.

if #changes > 0 then
  local body = table.concat(changes)
  status.number, status.offset = number, status.offset + #body
  status.link = redis.sha1hex(link_before .. ARGV[1] .. string.format('%d', now)):sub(1, 16)
  call('XADD', partition.journal, string.format('%d-0', number), 'format', status.format,
    'link', status.link, 'offset', status.offset, 'previous', link_before, 'time', now, 'changes', body)
  call('HSET', partition.meta, 'number', number, 'link', status.link, 'offset', status.offset, 'time', now)
end

local function flush(hash, values)
  local set = {}
  for field, value in pairs(values) do
    if value then
      set[#set + 1] = field
      set[#set + 1] = value
    else
      call('HDEL', hash, field)
    end
  end
  partition.call_many('HSET', hash, set)
end

local function reschedule(set, due)
  local add, remove = {}, {}
  for key, entry in pairs(schedule) do
    if entry.due == due then
      add[#add + 1] = string.format('%d', entry.at)
      add[#add + 1] = key
    elseif not entry.is_new then
      remove[#remove + 1] = key
    end
  end
  partition.call_many('ZADD', set, add)
  partition.call_many('ZREM', set, remove)
end

flush(partition.counters, counters)
flush(partition.records, records)
flush(partition.markers, markers)
reschedule(partition.deadlines, DUE.AT)
reschedule(partition.finished, DUE.FORGET)

reply[1] = partition.report(status)
return reply
