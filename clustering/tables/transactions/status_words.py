"""What the name of a column, or a status in it, says about whether a line was a sale."""

import re
from typing import Literal

from commensura.clustering.tables.reading.names import plain_words

Meaning = Literal["sale", "void", "doubtful", "unknown"]

# The lists need not be whole: a status that is in none of them is asked about.
SALE = re.compile(
    r"completed?|paid|succe(ss|ssful|eded)|(un)?(shipped|fulfilled)|delivered|dispatched|sent|ok"
    r"|approved|confirmed|captured|settled|invoiced|closed|done|sale|sold|purchase|order|open|new"
    r"|pending|process(ing|ed)?|placed|created|hold|transit"
    r"|abgeschlossen|bezahlt|geliefert|versendet|terminee?|payee?|livree?|expediee?"
    r"|(completad|pagad|entregad|enviad)[oa]"
)
VOID = re.compile(
    r"cancell?ed|failed|refunded|returned|void(ed)?|declined|rejected"
    r"|storniert|fehlgeschlagen|erstattet|geannuleerd|(annule|rembourse|echoue)e?"
    r"|(cancelad|anulad|reembolsad|estornad|devolvid|devuelt|rechazad|annullat|rimborsat)[oa]"
    r"|anulowan[aeoy]|zrusen[aeoy]|stornovano|makulerad|annul+er(ad|et|t)|peruutettu|iptal"
    r"|dibatalkan|отменен[ао]?|скасовано|已取消|已退款|キャンセル"
)
# A line of this kind may be a sale that was undone, or the entry that undoes one.
REVERSAL = re.compile(
    r"refunds?|returns?|cancel(lation)?|chargeback|reversal|credit (note|memo)"
    r"|storno|gutschrift|retoure?|avoir|remboursement|devolucion|reembolso"
)
HEDGES = {"not", "no", "non", "nicht", "partial", "partially", "partly", "teilweise", "to"}
STATUS = re.compile(
    r"(order|bestell|auftrags|zahlungs|betaal)?status|statut|situacao|статус|(订单)?状态"
)
OF_AN_ORDER = set(
    "order payment financial fulfillment fulfilment transaction invoice booking charge line item "
    "delivery shipping code name sale sales purchase de la du do da del commande paiement vente "
    "pedido pagamento venda ordine zamowienia заказа".split()
)
OF_A_CUSTOMER = set("customer client account member membership subscription plan user".split())


def meaning_of(status: str) -> Meaning:
    words = plain_words(status)
    is_hedged = bool(HEDGES.intersection(words))
    if any(map(VOID.fullmatch, words)):
        return "doubtful" if is_hedged else "void"
    if REVERSAL.fullmatch(" ".join(words)):
        return "doubtful"
    own = [word for word in words if word not in ("in", "on", "wc", "payment")]
    return "sale" if own and all(map(SALE.fullmatch, own)) else "unknown"


def names_a_status(name: str) -> bool:
    """Such as Status or Payment status, but not Marital status."""
    rest = [word for word in plain_words(name) if word not in OF_AN_ORDER]
    return len(rest) == 1 and bool(STATUS.fullmatch(rest[0]))


def names_a_state(name: str) -> bool:
    """In these languages one word means a status or a part of the country."""
    return plain_words(name)[0] in ("estado", "stato", "etat")


def names_a_void_flag(name: str) -> bool:
    """Such as is_cancelled or Refunded at, which is filled in only where that happened."""
    fillers = OF_AN_ORDER | {"is", "was", "at", "on", "date", "flag"}
    rest = [word for word in plain_words(name) if word not in fillers]
    return len(rest) == 1 and bool(VOID.fullmatch(rest[0]))


def names_a_customers_trait(name: str) -> bool:
    return bool(OF_A_CUSTOMER.intersection(plain_words(name)))
