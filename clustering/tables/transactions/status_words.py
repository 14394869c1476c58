"""What the name of a column, or a status in it, says about whether a line was a sale."""

import re
from typing import Literal

from commensura.clustering.tables.reading.names import plain_words

Meaning = Literal["sale", "void", "doubtful", "unknown"]

# The lists need not be whole: a status that is in none of them is asked about.
SALE = re.compile(
    r"completed?|paid|succe(ss|ssful|eded)|(un)?(shipped|fulfilled)|delivered|dispatched|sent|ok"
    r"|approved|confirmed|captured|settled|invoiced?|closed|done|sales?|sold|purchase|order|open"
    r"|new|receipt|rechnung|auftrag|facture|commande|factura|fattura|pedido"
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
# A document that comes before any sale. It is a whole status, so “Quote mug” is none.
OFFER = re.compile(
    r"(sales |price )?(quote|quoted|quotation|estimate)|pro ?forma( invoice)?"
    r"|angebot|kostenvoranschlag|devis|presupuesto|cotizacion|preventivo|orcamento|offerte"
)
# An invoice that is not paid may be a sale on credit, or one that fell through.
UNPAID = re.compile(
    r"(un|not |non )(paid|payee?)|(un|nicht )bezahlt|impayee?|(im|no )pagad[oa]|abandoned"
)
# What a yes/no column is called, whose no may mean that there was no sale.
WENT_THROUGH = re.compile(
    r"paid|settled|captured|completed?|confirmed|approved|succe(ss|ssful|eded)"
    r"|bezahlt|betaald|payee?|pagad[oa]|pagat[oa]|pago"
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
OF_A_FLAG = OF_AN_ORDER | {"is", "was", "has", "flag"}
OF_A_DOCUMENT = set(
    "document doc transaction txn entry record voucher invoice order sale sales de di du "
    "documento".split()
)
STATE_OR_TYPE = re.compile(r"state|stage|type|kind|tipo|(beleg)?(art|typ)")
OF_A_CUSTOMER = set("customer client account member membership subscription plan user".split())


def meaning_of(status: str) -> Meaning:
    words = plain_words(status)
    is_hedged = bool(HEDGES.intersection(words))
    if any(map(VOID.fullmatch, words)):
        return "doubtful" if is_hedged else "void"
    phrase = " ".join(words)
    if OFFER.fullmatch(phrase):
        return "void"
    if REVERSAL.fullmatch(phrase) or UNPAID.fullmatch(phrase):
        return "doubtful"
    own = [word for word in words if word not in ("in", "on", "wc", "payment")]
    return "sale" if own and all(map(SALE.fullmatch, own)) else "unknown"


def names_a_status(name: str) -> bool:
    """Such as Status or Payment status, but not Marital status."""
    return _is_named(name, STATUS, OF_AN_ORDER)


def may_name_a_status(name: str) -> bool:
    """Such as Estado or Document type. It is one if a level is a sale's, such as Invoice."""
    is_a_state = plain_words(name)[0] in ("estado", "stato", "etat")
    return is_a_state or _is_named(name, STATE_OR_TYPE, OF_A_DOCUMENT)


def names_a_void_flag(name: str) -> bool:
    """Such as is_cancelled or Refunded at, which is filled in only where that happened."""
    return _is_named(name, VOID, OF_A_FLAG | {"at", "on", "date"})


def names_a_sale_flag(name: str) -> bool:
    """Such as Paid or is_completed."""
    return _is_named(name, WENT_THROUGH, OF_A_FLAG)


def _is_named(name: str, pattern: re.Pattern[str], fillers: set[str]) -> bool:
    rest = [word for word in plain_words(name) if word not in fillers]
    return len(rest) == 1 and bool(pattern.fullmatch(rest[0]))


def names_a_customers_trait(name: str) -> bool:
    return bool(OF_A_CUSTOMER.intersection(plain_words(name)))
