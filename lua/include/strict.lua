-- Stands in for `redis` in a debug build, so that the tests fail if a script gives a command a Lua number.
-- See `partition.digits`.

local function call(command, ...)
  for _, argument in ipairs({ ... }) do
    assert(type(argument) ~= 'number', 'a number was given to a command')
  end
  return redis.call(command, ...)
end

return { call = call, sha1hex = redis.sha1hex }
