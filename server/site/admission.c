#include "server/site/admission.h"
#include "server/clock.h"

bool admission_charge(exchange *exchange, size_t cost) {
    const service *service = exchange->service;
    hm_buffer address = HM_BUFFER(JOB_ADDRESS_SIZE);
    client_add_address(&address, &service->proxies, exchange->peer,
                       exchange_header(exchange, "X-Forwarded-For"));
    if (quotas_take(dispatch_quotas(service->dispatch), QUOTA_READS, address.text, cost,
                    clock_seconds()))
        return true;
    exchange_add_header(exchange, "Retry-After", "2");
    return exchange_refuse(exchange, STATUS_TOO_FAST,
                           "Too many requests from this address. Try again in a moment.");
}

bool admission_charge_large_body(exchange *exchange) {
    size_t bytes = exchange->body.length;
    return bytes <= LIMIT_MESSAGE_BYTES ||
           admission_charge(exchange, quotas_cost_of_reading(bytes));
}
