#include "core/nodes/value_json.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/nodes/marks_json.h"

#include <algorithm>

namespace celsmith {
namespace {

std::unexpected<Error> expected(const QString& wanted, const Json& found) {
    return failure(QString("expected %1, found %2").arg(wanted, QString::fromStdString(found.dump()).left(60)));
}

Result<double> numberFromJson(const Json& json, glm::dvec2 range, double step = 0) {
    const QString limits = QString("from %1 to %2").arg(range.x).arg(range.y);
    if (!json.is_number() || json.get<double>() < range.x || json.get<double>() > range.y) {
        return expected("a number " + limits, json);
    }
    if (step > 0 && std::fmod(json.get<double>() - range.x, step) != 0) {
        return expected(QString("a number %1 in steps of %2").arg(limits).arg(step), json);
    }
    return json.get<double>();
}

Result<Color> colorFromJson(const Json& json) {
    if (const auto color = json.is_string() ? Color::fromHex(json.get<QString>()) : std::nullopt) {
        return *color;
    }
    return expected("a colour such as \"#ff8800\"", json);
}

Result<bool> switchFromJson(const Json& json) {
    return json.is_boolean() ? Result<bool>(json.get<bool>()) : expected("true or false", json);
}

template <typename Item>
Result<std::vector<Item>> listFromJson(const Json& json, size_t fewest, size_t most,
                                       Result<Item> (*readItem)(const Json&)) {
    if (!json.is_array() || json.size() < fewest || json.size() > most) {
        return expected(QString("a list of %1 to %2 items").arg(fewest).arg(most), json);
    }
    std::vector<Item> items;
    for (const Json& entry : json) {
        auto item = readItem(entry);
        if (!item) {
            return failure(QString("item %1: ").arg(items.size() + 1) + item.error().message);
        }
        items.push_back(std::move(*item));
    }
    return items;
}

Result<RampStop> stopFromJson(const Json& json) {
    if (const auto keys = checkKeys(json, {"position", "color", "soft"}, {"position", "color"}); !keys) {
        return failure(keys.error());
    }
    const auto position = numberFromJson(json["position"], {0, 1});
    const auto color = colorFromJson(json["color"]);
    const auto soft = switchFromJson(json.value("soft", Json(false)));
    if (!position || !color || !soft) {
        return failure(!position ? position.error() : !color ? color.error() : soft.error());
    }
    return RampStop{*position, *color, *soft};
}

Result<Band> bandFromJson(const Json& json) {
    return checkKeys(json, {"threshold", "gain"}, {"threshold", "gain"})
        .and_then([&] { return numberFromJson(json["threshold"], bandRange); })
        .and_then([&](double threshold) {
            return numberFromJson(json["gain"], bandRange).transform([&](double gain) {
                return Band{threshold, gain};
            });
        });
}

Result<Part> partFromJson(const Json& json) {
    if (const auto keys = checkKeys(json, {"material", "object", "bone", "piece", "uv"}); !keys) {
        return failure(keys.error());
    }
    const auto isName = [&](const char* key) { return json.value(key, Json("")).is_string(); };
    if (json.empty() || !isName("material") || !isName("object") || !isName("bone")) {
        return expected("names in quotes, a piece or a UV region", json);
    }
    Part part{json.value("material", QString()), json.value("object", QString()), json.value("bone", QString())};
    if (json.contains("uv")) {
        const Json& sides = json["uv"];
        if (!sides.is_array() || sides.size() != 4 || !std::ranges::all_of(sides, &Json::is_number)) {
            return expected("four numbers: left, top, right and bottom", sides);
        }
        part.uvRegion = {sides[0].get<double>(), sides[1].get<double>(), sides[2].get<double>(),
                         sides[3].get<double>()};
    }
    if (json.contains("piece")) {
        return vectorFromJson(json["piece"]).transform([&](glm::dvec3 centre) {
            part.piece = centre;
            return part;
        });
    }
    return part;
}

} // namespace

Json partToJson(const Part& part) {
    Json json = Json::object();
    for (const auto& [key, name] :
         {std::pair("material", part.material), {"object", part.object}, {"bone", part.bone}}) {
        if (!name.isEmpty()) {
            json[key] = name;
        }
    }
    if (part.piece) {
        json["piece"] = vectorToJson(*part.piece);
    }
    for (int side = 0; part.uvRegion && side < 4; ++side) {
        json["uv"].push_back(numberToJson((*part.uvRegion)[side]));
    }
    return json;
}

Result<glm::dvec3> vectorFromJson(const Json& json) {
    if (!json.is_array() || json.size() != 3 || !std::ranges::all_of(json, &Json::is_number)) {
        return expected("three numbers", json);
    }
    return glm::dvec3(json[0].get<double>(), json[1].get<double>(), json[2].get<double>());
}

Json numberToJson(double number) {
    return number == std::trunc(number) && std::abs(number) < 1e15 ? Json(qint64(number)) : Json(number);
}

Json vectorToJson(glm::dvec3 vector) {
    return {numberToJson(vector.x), numberToJson(vector.y), numberToJson(vector.z)};
}

Result<Value> valueFromJson(const Port& port, const Json& json, const QDir& folder) {
    switch (port.type) {
    case PortType::Number:
        return numberFromJson(json, port.range, port.step);
    case PortType::Switch:
        return switchFromJson(json);
    case PortType::Color:
        return colorFromJson(json);
    case PortType::Choice:
        if (!json.is_string()) {
            return expected("one of " + port.choices.join(", "), json);
        }
        return port.choices.contains(json.get<QString>()) ? Result<Value>(json.get<QString>())
                                                          : failure(unknownName(json.get<QString>(), port.choices));
    case PortType::File:
        return json.is_string() ? Result<Value>(resolvedPath(json.get<QString>(), folder))
                                : expected("a path in quotes", json);
    case PortType::Vector:
        for (const Json& component : json) {
            if (const auto number = numberFromJson(component, port.range); !number) {
                return failure(number.error());
            }
        }
        return vectorFromJson(json);
    case PortType::Ramp:
        return listFromJson(json, 1, mostRampStops, stopFromJson).transform([](Ramp ramp) {
            std::ranges::stable_sort(ramp, {}, &RampStop::position);
            return ramp;
        });
    case PortType::Bands:
        return listFromJson(json, fewestBands, mostBands, bandFromJson).transform([](Bands bands) {
            std::ranges::stable_sort(bands, std::greater(), &Band::threshold);
            return bands;
        });
    case PortType::Strokes:
        return listFromJson(json, 0, mostStrokes, strokeFromJson).transform([](const std::vector<Stroke>& strokes) {
            return Strokes(strokes.begin(), strokes.end());
        });
    case PortType::Keys:
        return listFromJson(json, 0, mostShapeKeys, shapeKeyFromJson).transform([](const std::vector<ShapeKey>& keys) {
            return ShapeKeys(keys.begin(), keys.end());
        });
    case PortType::Parts:
        return listFromJson(json, 0, 100000, partFromJson).and_then([&](const Parts& parts) {
            const bool fits = port.id == "parts" || std::ranges::none_of(parts, &Part::isFine);
            return fits ? Result<Value>(parts) : failure("a mask takes only materials and objects");
        });
    default:
        return failure("this input takes a wire, not a value");
    }
}

Json valueToJson(const Port& port, const Value& value, const QDir& folder) {
    Json list = Json::array();
    switch (port.type) {
    case PortType::Number:
        return numberToJson(std::get<double>(value));
    case PortType::Switch:
        return std::get<bool>(value);
    case PortType::Color:
        return std::get<Color>(value).hex();
    case PortType::Choice:
        return std::get<QString>(value);
    case PortType::File:
        return storedPath(std::get<QString>(value), folder);
    case PortType::Vector:
        return vectorToJson(std::get<glm::dvec3>(value));
    case PortType::Ramp:
        for (const RampStop& stop : std::get<Ramp>(value)) {
            list.push_back(
                {{"position", numberToJson(stop.position)}, {"color", stop.color.hex()}, {"soft", stop.soft}});
        }
        return list;
    case PortType::Bands:
        for (const Band& band : std::get<Bands>(value)) {
            list.push_back({{"threshold", numberToJson(band.threshold)}, {"gain", numberToJson(band.gain)}});
        }
        return list;
    case PortType::Strokes:
        std::ranges::transform(std::get<Strokes>(value), std::back_inserter(list), strokeToJson);
        return list;
    case PortType::Keys:
        std::ranges::transform(std::get<ShapeKeys>(value), std::back_inserter(list), shapeKeyToJson);
        return list;
    case PortType::Parts:
        std::ranges::transform(std::get<Parts>(value), std::back_inserter(list), partToJson);
        return list;
    default:
        return {};
    }
}

} // namespace celsmith
