# Keeps of a Cancer Genetics document what the GENIA task would have annotated.
{
  Gene_expression: {}, Translation: {type: "Gene_expression"}, Transcription: {}, Catabolism: {type: "Protein_catabolism"},
  Phosphorylation: {places: ["Site"]}, Binding: {places: ["Site"]}, Localization: {places: ["AtLoc", "ToLoc"]},
  Regulation: {nests: true}, Positive_regulation: {nests: true}, Negative_regulation: {nests: true}
} as $kinds |
(.entities | map(select(.type == "Gene_or_gene_product") | .type = "Protein")) as $genes |
INDEX($genes[]; .id) as $gene | INDEX(.gold.events[]?; .id) as $event |

def is_place($kind): IN(.role; $kind.places[]?);
def kept: $kinds[.type] as $kind | select($kind) | .type = ($kind.type // .type) |
  .args |= map(select(is_place($kind) or
    (.role == "Theme" or .role == "Cause" and $kind.nests) and ($gene[.ref] or $kind.nests and any($event[.ref] // empty | kept; true)))) |
  select(any(.args[]; .role == "Theme"));

[.gold.events[]? | kept] as $events | INDEX($events[].args[]; .ref) as $used |
{id, text, entities: $genes, gold: {events: $events, entities: [
  .entities[], .gold.entities[]? | select($used[.id] and ($gene[.id] | not)) | .type = "Entity"
]}}
