-- A script for wrk that plays real games. Its arguments: a file with a game on each line, its
-- messages parted by tabs; how many players are stored; "ids" to send delivery ids; and a prefix
-- for the players' keys.
--
-- The requests go round many more seats than there are connections, so a seat's last message has
-- been answered before its next is sent. For each game a seat takes one of its share of the players.
dofile("report.lua")

local SEATS = 5000

local games, seats, sent, head = {}, {}, 0, nil
local players_per_seat, id_prefix, key_prefix

function init(args)
  for line in io.lines(args[1]) do
    local messages = {}
    for message in line:gmatch("[^\t]+") do messages[#messages + 1] = message end
    games[#games + 1] = messages
  end
  players_per_seat = tonumber(args[2]) / SEATS
  id_prefix = args[3] == "ids" and ("&message_id=" .. os.time() .. "-")
  key_prefix = "userkey=" .. (args[4] or "")
  head = "POST /webhook HTTP/1.1\r\nHost: 127.0.0.1\r\n"
    .. "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: "
end

function request()
  local number = sent % SEATS
  local seat = seats[number]
  if not seat or seat.turn == #seat.game then
    local player = number + SEATS * math.random(0, players_per_seat - 1)
    seat = { game = games[math.random(#games)], turn = 0, fields = key_prefix .. player .. "&msg=" }
    seats[number] = seat
  end
  sent, seat.turn = sent + 1, seat.turn + 1
  local body = seat.fields .. seat.game[seat.turn] .. (id_prefix and id_prefix .. sent or "")
  return head .. #body .. "\r\n\r\n" .. body
end
