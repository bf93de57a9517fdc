#include "server/cluster/packet.h"

#include "common/base/json_writer.h"
#include "common/protocol/decoder.h"

void packet_put(GString *out, const Packet *packet)
{
    const uint32_t head[] = {GUINT32_TO_BE((uint32_t)packet->size), GUINT32_TO_BE(packet->kind),
                             GUINT32_TO_BE(packet->session), GUINT32_TO_BE(packet->number)};

    json_write_raw(out, (const char *)head, sizeof head);
    if (packet->size > 0)
        json_write_raw(out, packet->body, packet->size);
}

bool packet_next(const GString *in, size_t *at, Packet *packet)
{
    uint32_t head[PACKET_HEAD_SIZE / sizeof(uint32_t)];

    if (in->len - *at < sizeof head)
        return false;
    memcpy(head, in->str + *at, sizeof head);
    *packet =
        (Packet){(PacketKind)GUINT32_FROM_BE(head[1]), GUINT32_FROM_BE(head[2]),
                 GUINT32_FROM_BE(head[3]), in->str + *at + sizeof head, GUINT32_FROM_BE(head[0])};
    if (in->len - *at - sizeof head < packet->size)
        return false;
    *at += sizeof head + packet->size;
    return true;
}

void caller_encode(GString *out, const PeerPorts *ports, const Caller *caller)
{
    const Arrival *arrival = &caller->arrival;
    const Address address = endpoint_address(ports->endpoint(arrival->handle));
    g_autofree char *url = ports->page_url(arrival->handle);
    char text[ADDRESS_TEXT_SIZE];
    InviteAddress invite = {0};

    json_write_literal(out, "{");
    json_write_text(out, "ip", address.host);
    json_write_integer(out, "port", address.port);
    json_write_flag(out, "operator", arrival->role == ROLE_OPERATOR);
    json_write_flag(out, "trusted", arrival->trusted);
    json_write_flag(out, "returning", arrival->returning);
    json_write_flag(out, "secure", ports->is_secure(arrival->handle));
    json_write_flag(out, "invites_json",
                    ports->invite_address(arrival->handle, FORM_JSON, &invite));
    json_write_flag(out, "invites_text",
                    ports->invite_address(arrival->handle, FORM_TEXT, &invite));
    json_write_text(out, "invite", address_format(&invite.address, text));
    json_write_flag(out, "invite_tls", invite.tls);
    json_write_text(out, "url", url);
    json_write_word(out, "secret", caller->secret);
    json_write_integer(out, "answered", caller->answered);
    json_write_integer(out, "repeats", caller->repeats);
    json_close_object(out);
}

Caller caller_decode(const Packet *packet)
{
    g_autoptr(cJSON) json = json_parse(packet->body, packet->size, &(JsonFault){0});
    const char *ip = json_get_text(json, "ip");
    const char *invite = json_get_text(json, "invite");
    Prefix prefix = {0};
    Caller caller = {
        {NULL, decode_switch(json, "operator") ? ROLE_OPERATOR : ROLE_PLAYER,
         decode_switch(json, "trusted"), true, decode_switch(json, "returning")},
        .secure = decode_switch(json, "secure"),
        .invites = {[FORM_JSON] = decode_switch(json, "invites_json"),
                    [FORM_TEXT] = decode_switch(json, "invites_text")},
        .invite.tls = decode_switch(json, "invite_tls"),
        .page_url = g_strdup(json_get_text(json, "url")),
        .answered = (uint32_t)decode_whole(json_get(json, "answered"), UINT32_MAX, 0),
        .repeats = (uint32_t)decode_int(json, "repeats", 0),
    };

    decode_code(json, "secret", caller.secret, sizeof caller.secret);
    prefix_parse(ip ? ip : "", &prefix);
    address_parse(invite ? invite : "", &caller.invite.address);
    caller.endpoint = (Endpoint){prefix.ip, (uint16_t)decode_int(json, "port", 0)};
    return caller;
}
