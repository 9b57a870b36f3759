#include "core/nodes/marks_json.h"

#include "core/base/text.h"
#include "core/nodes/value_json.h"

#include <QLocale>

namespace celsmith {
namespace {

constexpr double farthestMark = 1e9;

bool isPlace(glm::dvec3 place) {
    return glm::length(place) < farthestMark;
}

std::optional<Dab> dabFromText(const QString& text) {
    std::vector<double> numbers;
    for (const QString& word : text.simplified().split(' ')) {
        bool isNumber = false;
        if (numbers.push_back(word.toDouble(&isNumber)); !isNumber) {
            return std::nullopt;
        }
    }
    const Dab dab = numbers.size() == 5 ? Dab{{numbers[0], numbers[1], numbers[2]}, numbers[3], numbers[4]} : Dab();
    const bool fits = isPlace(dab.place) && dab.radius >= 1 / farthestMark && dab.radius < farthestMark &&
                      dab.strength >= 0 && dab.strength <= 1;
    return fits ? std::optional(dab) : std::nullopt;
}

Result<QString> modelIn(const Json& json) {
    const Json name = json.value("model", Json(""));
    return name.is_string() ? Result<QString>(name.get<QString>()) : failure("model: expected a name in quotes");
}

Json withModel(Json json, const QString& model) {
    if (!model.isEmpty()) {
        json["model"] = model;
    }
    return json;
}

} // namespace

Result<Stroke> strokeFromJson(const Json& json) {
    return checkKeys(json, {"effect", "model", "dabs"}, {"effect", "dabs"})
        .and_then([&] { return modelIn(json); })
        .and_then([&](const QString& model) -> Result<Stroke> {
            const QString effect = json["effect"].is_string() ? json["effect"].get<QString>() : QString();
            if (!strokeEffectNames().contains(effect)) {
                return failure("effect: " + unknownName(effect, strokeEffectNames()));
            }
            const QStringList texts = (json["dabs"].is_string() ? json["dabs"].get<QString>() : QString()).split(',');
            if (texts.size() > mostDabs) {
                return failure({QString("a stroke holds at most %1 dabs").arg(mostDabs), Error::Kind::Limit});
            }
            Stroke stroke{Stroke::Effect(strokeEffectNames().indexOf(effect)), model};
            for (const QString& text : texts) {
                const std::optional<Dab> dab = dabFromText(text);
                if (!dab) {
                    return failure(
                        QString("dab %1: expected x, y, z, a radius above 0 and a strength from 0 to 1, found \"%2\"")
                            .arg(stroke.dabs.size() + 1)
                            .arg(text.left(60)));
                }
                stroke.dabs << *dab;
            }
            return stroke;
        });
}

// One text for all the dabs keeps a stroke to one line of the file.
Json strokeToJson(const Stroke& stroke) {
    QStringList dabs;
    for (const auto& [place, radius, strength] : stroke.dabs) {
        QStringList words;
        for (const double number : {place.x, place.y, place.z, radius, strength}) {
            words << QString::number(number, 'g', QLocale::FloatingPointShortest);
        }
        dabs << words.join(' ');
    }
    return withModel({{"effect", strokeEffectNames()[stroke.effect]}, {"dabs", dabs.join(", ")}}, stroke.model);
}

Result<ShapeKey> shapeKeyFromJson(const Json& json) {
    const QStringList needed{"to_light", "place", "to_tip", "half_width"};
    return checkKeys(json, needed + QStringList("model"), needed)
        .and_then([&] { return modelIn(json); })
        .and_then([&](const QString& model) -> Result<ShapeKey> {
            ShapeKey key{.halfWidth = json["half_width"].is_number() ? json["half_width"].get<double>() : -1,
                         .model = model};
            for (const auto& [name, field] :
                 {std::pair("to_light", &key.toLight), {"place", &key.place}, {"to_tip", &key.toTip}}) {
                const auto vector = vectorFromJson(json[name]);
                if (!vector || !isPlace(*vector)) {
                    return failure(QString("%1: expected three numbers").arg(name));
                }
                *field = *vector;
            }
            if (key.halfWidth < 0 || key.halfWidth > farthestMark || glm::length(key.toLight) < 1e-6) {
                return failure("expected a direction to the light, and a half width of 0 or more");
            }
            return key;
        });
}

Json shapeKeyToJson(const ShapeKey& key) {
    return withModel({{"to_light", vectorToJson(key.toLight)},
                      {"place", vectorToJson(key.place)},
                      {"to_tip", vectorToJson(key.toTip)},
                      {"half_width", numberToJson(key.halfWidth)}},
                     key.model);
}

} // namespace celsmith
