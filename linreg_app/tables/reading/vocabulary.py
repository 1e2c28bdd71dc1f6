"""The words and marks that files use for missing values, money, units, months and notes."""

import re

_SPREADSHEET_ERROR = r"#(?:N/A|NA|NV|[A-ZÉ/0_]+[!?]|¡[A-Z/0]+!|#+)|Err:\d+"

# In a text column `None`, `-` and `***` may well be categories, so fewer marks count there.
MISSING_TEXT = rf"NA|N/A|n/a|N\.A\.?|n\.a\.?|NaN|nan|NULL|null|<NA>|\\N|\?|\.\.?|{_SPREADSHEET_ERROR}"
MISSING_VALUE = re.compile(
    rf"{MISSING_TEXT}|[$€£¥]? *[-–—−－.…?？*_/\\:]+ *€?|: [a-z]{{1,2}}"
    r"|(?i:n[./ ]?[ad]\.?|nan|nat|null|none|nil|missing|unknown|\(na\)|k\. ?a\.|not available|no data)"
    r"|无|缺|缺失|空|暂无|未知|不详|无数据|缺考"
)
MISSING_CODE = re.compile(r"-(?:9+\.?9*|1|200|[78]{3,})|9{2,}(?:\.9+)?")
# What people type where a number should be. Still reported, but never taken for a column's name.
SLIP = re.compile(
    r"^(?i:absent|pending|tb[acd]|err|[-+]?inf(?:inity)?|trace|refused|closed|待定|请假|未测)$"
    r"|(?:^|[ <>~≈])\d+(?:[.,]\d+)?(?:$|[ ?*+])"
)

CURRENCY = (
    r"(?:US|CA|AU|NZ|HK|NT|[ACRS])?\$|(?:CN|JP)?¥|[€£₹₩₽₺₪₫฿₱₦]|Rs\.?|kr\.?|Fr\.|zł|Kč"
    r"|USD|EUR|GBP|CHF|CNY|RMB|JPY|INR|CAD|AUD|HKD|SEK|NOK|DKK|PLN|BRL"
)
# Units that may follow a number in its cell. No bare letter that could be a grade, a seat or a multiplier.
UNIT = (
    r"[%‰]|°[CF]?|[℃℉㎡]|[kmµμ]?g|[kcmµμn]?m[²³]?|km/h|m/s|mph|m[lL]|lbs?|oz|ft|sq ?ft|m?s|min|h|hrs?"
    r"|years?|yrs?|months?|days?|k?Wh?|m?V|mA|[kMG]?Hz|[hkM]?Pa|bar|ppm|dB|kcal|[KMGT]B"
    r"|kms|kmpl|mpg|cc|CC|b?hp"
    r"|(?:元|美元|人|吨)(?:/[\u4e00-\u9fff㎡]{1,3})?|[岁年天个次件分米克斤度层室]|小时|分钟|公里|厘米|公斤|千克|平方米|平米"
)
POWERS = {
    **{"k": 3, "K": 3, "千": 3, "thousand": 3, "万": 4, "萬": 4, "M": 6, "mn": 6, "million": 6, "百万": 6},
    **{"千万": 7, "亿": 8, "億": 8, "B": 9, "bn": 9, "billion": 9, "万亿": 12, "T": 12, "trillion": 12},
}
# Footnote signs, and the letters that statistics offices add: b for a break, p for provisional.
FOOTNOTES = r"(?: ?\[(?:\w{1,3}|[a-zA-Z]+ \w{1,10})\])+"  # [2][3], [note 1]
FLAG = r" ?[*#†‡]{1,3}| [bdepru]{1,3}| ?\([a-zA-Z]\)"
UNITS_ROW_CELL = re.compile(
    rf"[(\[（].*[)\]）]|{CURRENCY}|[千万亿]*(?:{UNIT})|[万亿ACFJKLNTt]|\S{{0,9}}[%°µμΩ²³$€£¥]\S{{0,9}}"
    r"|[a-z]{0,3}[mnst][-^]?[23]"
    r"|[a-zA-Z]{1,5}\d?(?:[/·*][a-zA-Z]{1,5}\^?\d?)+|\w{1,3}/[\w㎡]{1,3}|[mkM][NJWΩ]|[mµμun]?(?:mol|M)|a\.u\.|AU"
    r"|(?i:units?|单位|sec(?:onds?)?|minutes|hours|met(?:er|re)s|volts?|deg(?:rees)? ?[CF]?|rpm|psi|percent"
    r"|dollars|euros?|count|persons|tonnes|tons|thousands?|millions?|billions?|inches|miles|pounds)"
)

COMMENT = r"^(?:#[^\d]|#\d*[^\d.]|//|% )"
NOTE_START = re.compile(
    r"[#*†‡©]|//|[(\[]\w[)\]]|\d\) "
    r"|(?i:(?:notes?|sources?|footnotes?|quelle|stand|copyright|end of|generated|exported)\b)"
    r"|注|备注|说明|(?:数据|资料)?来源"
)

_MONTH_NAMES = (
    "january januar janvier janv enero ene gennaio gen januari janeiro jän",
    "february februar février févr fév febrero febbraio februari fevereiro fev",
    "march märz mär mrz mars marzo maart mrt março",
    "april avril avr abril abr aprile",
    "may mai mayo maggio mag mei maio",
    "june juni juin junio giugno giu junho",
    "july juli juillet juil julio luglio lug julho",
    "august août agosto ago augustus",
    "september sept septembre septiembre settembre set setembro",
    "october oktober okt octobre octubre ottobre ott outubro out",
    "november novembre noviembre novembro",
    "december dezember dez décembre déc diciembre dic dicembre dezembro",
)
MONTHS = {
    name: month for month, names in enumerate(_MONTH_NAMES, start=1) for name in (*names.split(), names[:3])
}

DATE_NAME = r"(?i)(?:^|[\W_])(?:date|datum|fecha)(?:$|[\W_])|^(?:day|month|when)$|yyyymm|日期|年月"
ROW_VARIABLES = re.compile(r"(?i)indicator|item|variable|series|year|指标|项目|年份")
SUBTOTAL = r"(?i)sub-? ?total|zwischensumme|小计|汇总|\S total$|.合计$"
_STATISTIC = re.compile(
    r"(?i)(?P<sum>\b(?:(?:sub-?)?tota(?:l|ls|le|al|ux|les)|sums?|summe|somme|suma|(?:ins)?gesamt\w*|итого"
    r"|zwischensumme|overall)\b|^(?:all|world)\b|[合总小共累] *计|总和|求和|汇总|全 *国|全省|全市|合計|總計"
    r"|^总数$|^Σ$)"
    r"|(?P<mean>avg\b|平均|均值|^Ø$|\b(?:average|mean|mittel(?:wert)?|durchschnitt|moyenne|m[eé]dia|promedio)\b)"
    r"|^(?:(?P<min>min(?:imum)?|最小值?|最低分?)|(?P<max>max(?:imum)?|最大值?|最高分?)|(?P<median>median|中位数)"
    r"|(?P<sd>s\.?d|std?\.? ?dev|std|standard deviation|标准差)|(?P<count>count|n|计数))\W*$"
)


def statistic_named(label: str) -> str | None:
    return match.lastgroup if len(label) <= 40 and (match := _STATISTIC.search(label)) else None
