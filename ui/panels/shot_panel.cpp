#include "ui/panels/shot_panel.h"

#include "core/motion/humanoid.h"
#include "core/shot/shot_pose.h"
#include "core/shot/staging.h"
#include "ui/controls/value_widget.h"
#include "ui/panels/model_panel.h"

#include <QComboBox>
#include <QFileInfo>

namespace celsmith {
namespace {

/// A row with a list whose items are shown as they are named.
QWidget* makeChooser(const QString& label, const QList<std::pair<QString, QString>>& items, const QString& current,
                     const std::function<void(const QString&)>& choose) {
    auto* list = new QComboBox;
    list->setAccessibleName(label);
    list->setMaxVisibleItems(24);
    list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    for (const auto& [text, value] : items) {
        list->addItem(text, value);
    }
    list->setCurrentIndex(std::max(list->findData(current), 0));
    QObject::connect(list, &QComboBox::activated, list, [=] { choose(list->currentData().toString()); });
    QLabel* title = makeLabel(label, "hint");
    title->setFixedWidth(72);
    return makeRow({title, list});
}

} // namespace

ShotPanel::ShotPanel(Document& document, Files& files) : m_document(document), m_files(files) {
    connect(&document, &Document::lookChanged, this, &ShotPanel::rebuildIfNeeded);
    connect(&document, &Document::momentChanged, this, &ShotPanel::rebuildIfNeeded);
    connect(&files, &Files::modelAdded, this, &ShotPanel::choose);
}

void ShotPanel::choose(const QString& model) {
    m_model = model;
    rebuildIfNeeded();
}

void ShotPanel::setInView(bool isInView) {
    m_isInView = isInView;
    rebuildIfNeeded();
}

const ModelSetup& ShotPanel::chosen() const {
    const ModelSetup* model = m_document.look().findModel(m_model);
    return model ? *model : m_document.look();
}

const Scene* ShotPanel::chosenScene() const {
    return m_document.scene() ? findOwnScene(*m_document.scene(), m_model) : nullptr;
}

void ShotPanel::editChosen(const QString& label, const std::function<void(ModelSetup&)>& change) {
    m_document.edit(label, [&](Look& look) { change(*look.findModel(chosen().name())); });
}

void ShotPanel::rebuildIfNeeded() {
    m_model = chosen().name();
    m_document.setHandledModel(m_isInView ? std::optional(m_model) : std::nullopt);
    if (!m_isInView || !m_document.scene()) {
        return;
    }
    const Scene* own = chosenScene();
    QStringList outline{m_model, m_bone, chosen().motion, m_model.isEmpty() ? m_document.clip() : chosen().clip};
    outline << chosen().bones.keys() << chosen().bones.values();
    if (own) {
        outline << QString::number(quintptr(own->morphDeltas.get())) << clipNames(*own);
    }
    for (const ModelSetup* model : m_document.look().models()) {
        outline << model->name() << QString::number(int(model->setup.get<bool>("visible")));
    }
    if (std::exchange(m_outline, outline) == outline) {
        return;
    }
    clearSections();
    addModelList();
    addPlace();
    if (own) {
        addPose(*own);
        addBones(*own);
    }
    if (own && !m_model.isEmpty()) {
        addImportSettings(*addSection(tr("Import"), "import"), m_document, chosen(), *own);
    }
}

void ShotPanel::addModelList() {
    QVBoxLayout* section = addSection({}, "models");
    for (const ModelSetup* model : m_document.look().models()) {
        const QString name = model->name();
        const QString file = QFileInfo(m_document.scene()->path).completeBaseName();
        const QString title = !name.isEmpty() ? name : tr("%1 (subject)").arg(file.isEmpty() ? tr("sample") : file);
        QPushButton* row = makeButton(title, [this, name] { choose(name); }, 145);
        row->setCheckable(true);
        row->setChecked(name == m_model);
        row->setAutoExclusive(true);
        row->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        const bool isVisible = model->setup.get<bool>("visible");
        const auto solo = [this, name] { m_document.edit(tr("Solo"), [&](Look& look) { soloModel(look, name); }); };
        const auto hide = [=, this, id = model->setup.id] { m_document.setValue({id, "visible"}, !isVisible); };
        section->addWidget(makeRow({row, makeIconButton("solo", tr("Solo %1").arg(title), solo),
                                    makeIconButton(isVisible ? "shown" : "hidden", tr("Hide %1").arg(title), hide)}));
    }
    const auto duplicate = [this] {
        QString copy = m_model;
        m_document.tryEdit(tr("Duplicate a Model"), [&](Look& look) {
            look.model = look.model.value_or(m_document.subject()->path);
            return duplicateModel(look, m_model, m_document.scene().get()).transform([&](const QString& name) {
                copy = name;
                look.findModel(copy)->clip = m_model.isEmpty() ? m_document.clip() : chosen().clip;
                if (const Scene* own = chosenScene()) {
                    standBeside(look, copy, own->bounds, *m_document.scene());
                }
            });
        });
        choose(copy);
    };
    QPushButton* remove = makeButton(tr("Remove"), [this] {
        m_document.edit(tr("Remove %1").arg(m_model), [&](Look& look) { removeModel(look, m_model); });
    });
    remove->setEnabled(!m_model.isEmpty());
    section->addWidget(
        makeRow({makeButton(tr("Add…"), [this] { m_files.askAdd(); }), makeButton(tr("Copy"), duplicate), remove}));
}

void ShotPanel::addInput(QLayout& section, const QString& port) {
    section.addWidget(makeValueRows(ValueAccess::ofInput(m_document, {chosen().setup.id, port})));
}

void ShotPanel::addPlace() {
    QVBoxLayout* section = addSection(tr("Place"), "place");
    for (const char* port : {"position", "heading", "size", "flat_perspective", "light_group"}) {
        addInput(*section, port);
    }
    const auto standOn = [this](const Pick& pick) {
        if (const Scene* own = chosenScene(); own && pick.hit) {
            editChosen(tr("Stand on a Surface"),
                       [&](ModelSetup& model) { standAt(model, own->bounds, pick.hit->position); });
        }
    };
    section->addWidget(makeButton(tr("Stand on a Surface…"),
                                  [=, this] { m_document.picker().ask(tr("Click where it should stand"), standOn); }));
}

void ShotPanel::addPose(const Scene& own) {
    if (own.joints.empty() && clipNames(own).isEmpty()) {
        return;
    }
    QVBoxLayout* section = addSection(tr("Pose"), "pose");
    QList<std::pair<QString, QString>> clips{{tr("Rest pose"), {}}};
    for (const QString& clip : clipNames(own)) {
        clips.append({clipLabel(clip), clip});
    }
    section->addWidget(makeChooser(tr("Clip"), clips, m_model.isEmpty() ? m_document.clip() : chosen().clip,
                                   [this](const QString& clip) { m_document.play(m_model, clip); }));
    if (!m_model.isEmpty()) {
        const Port port{.id = "time", .label = tr("Ahead by"), .initial = 0.0, .range = {0, 60}};
        const auto set = [this](const Value& value) {
            editChosen(tr("Change the Time"), [&](ModelSetup& model) { model.time = std::get<double>(value); });
        };
        section->addWidget(new ValueWidget({&m_document, port, [this] { return Value(chosen().time); }, set}));
    }
    addInput(*section, "steps");
    QList<QWidget*> buttons{makeButton(tr("Play a Motion File…"), [this] { m_files.askMotion(m_model); })};
    if (!chosen().motion.isEmpty()) {
        buttons << makeIconButton("close", tr("Remove %1").arg(QFileInfo(chosen().motion).fileName()), [this] {
            editChosen(tr("Remove the Motion"), [](ModelSetup& model) { model.motion.clear(); });
        });
    }
    section->addWidget(makeRow(buttons));
}

void ShotPanel::addBones(const Scene& own) {
    if (own.joints.empty()) {
        return;
    }
    QVBoxLayout* section = addSection(tr("Bones"), "bones");
    const BoneMap map = mapBones(own, chosen().bones);
    if (const QStringList missing = missingBones(map); !missing.isEmpty()) {
        section->addWidget(makeLabel(tr("Poses and motions need: %1.").arg(missing.join(", ")), "hint"));
    }
    QList<std::pair<QString, QString>> bones;
    for (const auto& [bone, object] : std::views::zip(humanBones(), map)) {
        bones.append({object < 0 ? tr("%1 (not found)").arg(bone.name) : bone.name, bone.name});
    }
    section->addWidget(makeChooser(tr("Bone"), bones, m_bone, [this](const QString& bone) {
        m_bone = bone;
        rebuildIfNeeded();
    }));

    const int mapped = map[size_t(humanBoneIndex(m_bone))];
    const QString object = mapped < 0 ? QString() : own.objects[size_t(mapped)].name;
    QList<std::pair<QString, QString>> objects{{tr("None"), {}}};
    for (const SceneObject& it : own.objects) {
        objects.append({it.name, it.name});
    }
    section->addWidget(makeChooser(tr("Object"), objects, object, [this](const QString& name) {
        editChosen(tr("Map %1").arg(m_bone), [&](ModelSetup& model) { model.bones[m_bone] = name; });
    }));
    if (object.isEmpty()) {
        return;
    }
    const Port port{.id = "bone_turn",
                    .label = tr("Turn"),
                    .type = PortType::Vector,
                    .initial = glm::dvec3(0),
                    .range = {-180, 180}};
    const auto get = [this, object] { return Value(chosen().boneTurns.value(object, glm::dvec3(0))); };
    const auto set = [this, object](const Value& value) {
        editChosen(tr("Turn %1").arg(object), [&](ModelSetup& model) {
            model.boneTurns[object] = std::get<glm::dvec3>(value);
            model.boneTurns.removeIf([](const auto& turn) { return turn.value() == glm::dvec3(0); });
        });
    };
    section->addWidget(makeValueRows({&m_document, port, get, set}));
}

} // namespace celsmith
