#include "core/shot/staging.h"

#include "core/look/edit/editing.h"
#include "core/look/edit/painting.h"
#include "core/look/layout.h"
#include "core/look/variants/variants.h"
#include "core/shot/shot_pose.h"

#include <QFileInfo>

namespace celsmith {
namespace {

QString prefixOf(const QString& model) {
    return model.isEmpty() ? model : model + '/';
}

/// The name of the model that it lies in.
QString modelOf(const Look& look, const Part& part) {
    for (const QString& name : {part.material, part.object, part.bone}) {
        if (const QString first = name.section('/', 0, 0);
            look.findModel(first) && (name.contains('/') || name == part.object) && !first.isEmpty()) {
            return first;
        }
    }
    return {};
}

/// The same part of a copy of its model.
Part carriedTo(Part part, const QString& from, const QString& to) {
    for (QString* name : {&part.material, &part.object, &part.bone}) {
        *name = name->isEmpty()                         ? *name
                : *name == from && name == &part.object ? to
                                                        : prefixOf(to) + name->mid(prefixOf(from).size());
    }
    // A UV region alone would hold that region of every model.
    part.object = part.object.isEmpty() && part.material.isEmpty() ? to : part.object;
    return part;
}

/// In the base, which must be shown, and in every variant.
template <typename List>
void forEachList(Look& look, const std::function<void(List&)>& visit) {
    const auto visitIn = [&](QMap<QString, Value>& values) {
        for (Value& value : values) {
            if (auto* list = std::get_if<List>(&value)) {
                visit(*list);
            }
        }
    };
    std::ranges::for_each(look.nodes, visitIn, &Node::values);
    for (Variant& variant : look.variants) {
        std::ranges::for_each(variant.addedNodes, visitIn, &Node::values);
        std::ranges::for_each(variant.overrides, visitIn, &Variant::Overrides::values);
    }
}

/// Those of the strokes or keys that are on one model, as they would be on another.
template <typename Marks>
Marks marksCarried(Marks marks, const QString& from, const QString& to) {
    marks.removeIf([&](const auto& mark) { return mark.model != from; });
    std::ranges::for_each(marks, [&](auto& mark) { mark.model = to; });
    return marks;
}

/// Keeps only the marks that were on the subject of the node's own look, and puts them on that model.
void moveMarksTo(Node& node, const QString& model) {
    for (Value& value : node.values) {
        if (auto* strokes = std::get_if<Strokes>(&value)) {
            *strokes = marksCarried(*strokes, {}, model);
        } else if (auto* keys = std::get_if<ShapeKeys>(&value)) {
            *keys = marksCarried(*keys, {}, model);
        }
    }
}

/// The Shadow Shapes that lie on that model.
QStringList shapesOn(const Look& look, const QString& model) {
    QStringList ids;
    for (const Node& node : look.nodes) {
        if (node.is("shadow_shape") && !node.get<ShapeKeys>("keys").isEmpty() &&
            node.get<ShapeKeys>("keys").first().model == model) {
            ids << node.id;
        }
    }
    return ids;
}

Result<> copyMarks(Look& look, const QString& from, const QString& to) {
    qsizetype longest = 0;
    forEachList<Strokes>(look, [&](Strokes& strokes) {
        strokes += marksCarried(strokes, from, to);
        longest = std::max(longest, strokes.size());
    });
    for (const QString& id : shapesOn(look, from)) {
        repeatShape(look, id, marksCarried(look.find(id)->get<ShapeKeys>("keys"), from, to));
    }
    if (longest > mostStrokes) {
        return failure({QString("a node holds at most %1 strokes").arg(mostStrokes), Error::Kind::Limit});
    }
    return {};
}

} // namespace

Result<QString> addModel(Look& look, ModelSetup model, const Scene* shot) {
    if (look.otherModels.size() + 1 >= mostModels) {
        return failure({QString("a shot holds at most %1 models").arg(mostModels), Error::Kind::Limit});
    }
    const QString path = model.model.value_or("");
    const QString stem = freeNodeId({}, path.isEmpty() ? "sample" : QFileInfo(path).completeBaseName().left(40));
    QString name = stem;
    // A part names the whole model as it would an object.
    const auto isAnObject = [&] { return shot && std::ranges::contains(shot->objects, name, &SceneObject::name); };
    for (int number = 2; look.findModel(name) || isAnObject(); ++number) {
        name = QString("%1_%2").arg(stem).arg(number);
    }
    model.model = path;
    model.setName(name);
    look.otherModels.push_back(std::move(model));
    return name;
}

Result<QString> addModelWithLook(Look& look, const Look& other, const Scene* shot) {
    if (!other.model) {
        return failure("that look names no model");
    }
    if (look.shownVariant) {
        return editBase(look, [&](Look& base) { return addModelWithLook(base, other, shot); });
    }
    return addModel(look, other, shot).transform([&](const QString& name) {
        for (const Node* material : other.materials()) {
            if (!material->get<Parts>("within").empty()) {
                continue;
            }
            Node& copy = *look.find(copyNodes(other, {material->id}, look, {})[material->id]);
            Parts parts;
            for (const Part& part : material->get<Parts>("parts")) {
                if (modelOf(other, part).isEmpty()) {
                    parts.push_back(carriedTo(part, {}, name));
                }
            }
            copy.set("parts", parts);
            copy.set("within", Parts{{.object = name}});
            look.wires.push_back({{copy.id, "material"}, {look.root()->id, "materials"}});
            for (const QString& id : nodesIn(look, copy.id)) {
                moveMarksTo(*look.find(id), name);
            }
        }
        arrangeCanvas(look, {});
        return name;
    });
}

void standBeside(Look& look, const QString& name, const Bounds& bounds, const Scene& shot) {
    ModelSetup& model = *look.findModel(name);
    const Bounds own = placedBounds(bounds, model);
    std::optional<float> edge;
    for (size_t i = 0; i < modelCount(shot); ++i) {
        const Bounds other = placedBounds(ownScene(shot, i).bounds, setupOf(look, shot, i));
        if (other.radius() < own.radius() * 4 && own.radius() < other.radius() * 4) {
            edge = std::max(edge.value_or(other.high.x), other.high.x);
        }
    }
    setPosition(model, model.setup.get<glm::dvec3>("position") + glm::dvec3(edge ? *edge - own.low.x : 0, 0, 0));
}

void standAt(ModelSetup& model, const Bounds& bounds, glm::vec3 place) {
    setPosition(model, place - glm::vec3(0, bounds.low.y * model.setup.number("size"), 0));
}

void setPosition(ModelSetup& model, glm::dvec3 position) {
    model.setup.setWithinRange("position", position);
}

Result<QString> duplicateModel(Look& look, const QString& name, const Scene* shot) {
    if (look.shownVariant) {
        return editBase(look, [&](Look& base) { return duplicateModel(base, name, shot); });
    }
    ModelSetup model = *look.findModel(name);
    model.time = name.isEmpty() ? 0 : model.time;
    return addModel(look, model, shot).and_then([&](const QString& copy) {
        forEachList<Parts>(look, [&](Parts& parts) {
            for (const Part& part : Parts(parts)) {
                if (modelOf(look, part) == name) {
                    parts.push_back(carriedTo(part, name, copy));
                }
            }
        });
        return copyMarks(look, name, copy).transform([&] { return copy; });
    });
}

void removeModel(Look& look, const QString& name) {
    if (look.shownVariant) {
        return editBase(look, [&](Look& base) { removeModel(base, name); });
    }
    QStringList itsOwn = shapesOn(look, name);
    for (const Node& node : look.nodes) {
        if (node.isMaterial() && node.get<Parts>("within") == Parts{{.object = name}}) {
            itsOwn << node.id;
        }
    }
    removeNodes(look, itsOwn);
    forEachList<Strokes>(
        look, [&](Strokes& strokes) { strokes.removeIf([&](const Stroke& it) { return it.model == name; }); });
    forEachList<Parts>(
        look, [&](Parts& parts) { std::erase_if(parts, [&](const Part& it) { return modelOf(look, it) == name; }); });
    std::erase_if(look.otherModels, [&](const ModelSetup& model) { return model.name() == name; });
}

void soloModel(Look& look, const QString& name) {
    const bool isAlone = std::ranges::all_of(look.models(), [&](const ModelSetup* model) {
        return model->setup.get<bool>("visible") == (model->name() == name);
    });
    for (const ModelSetup* model : look.models()) {
        look.findModel(model->name())->setup.set("visible", isAlone || model->name() == name);
    }
}

} // namespace celsmith
