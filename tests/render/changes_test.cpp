#include "tests/support/parity.h"
#include "tests/support/pixels.h"
#include "tests/support/test.h"

using namespace celsmith;

namespace {

ImageCache images; // NOLINT(bugprone-throwing-static-initialization)

ShaderCache& shaders() {
    static ShaderCache cache(QRhi::Vulkan);
    return cache;
}

SharedBake bake(const Shot& shot) {
    return must(bakeLook(shot.look, shot.scene, images, shaders()));
}

SharedBake rebake(const SharedBake& last, const Look& look) {
    return must(rebakeLook(last, look, images, shaders()));
}

/// Moves a value that a slider, a colour or a stop sets. False for any other.
bool nudge(Node& node, const Port& port) {
    Value& value = node.values[port.id];
    const double number = glm::mix(port.sliderRange.x, port.sliderRange.y, 0.37);
    switch (port.type) {
    case PortType::Number:
        value = port.step == 0 ? number : value == Value(port.sliderRange.y) ? port.sliderRange.x : port.sliderRange.y;
        return true;
    case PortType::Color:
        value = Color{10, 120, 240};
        return true;
    case PortType::Vector:
        value = glm::dvec3(number);
        return true;
    case PortType::Ramp:
        std::get<Ramp>(value).back().color = {1, 2, 3};
        return true;
    case PortType::Bands:
        std::get<Bands>(value).back().gain += 0.1;
        return true;
    default:
        return false;
    }
}

/// All that the renderer takes from it.
QByteArray describe(const BakedScene& baked) {
    QByteArray bytes;
    const auto add = [&](const auto&... values) {
        (bytes.append(reinterpret_cast<const char*>(&values), sizeof(values)), ...);
    };
    const auto addProgram = [&](const BakedProgram& program) {
        add(quintptr(program.vertex.get()), quintptr(program.fragment.get()));
        std::ranges::for_each(program.constants, add);
        std::ranges::for_each(program.liveBlock ? *baked.liveBlocks[*program.liveBlock] : std::vector<glm::vec4>(),
                              add);
    };
    for (const BakedPlan::Material& material : baked.plan->materials) {
        std::ranges::for_each(std::array{material.surface, material.depth, material.hull}, addProgram);
        std::ranges::for_each(material.passes,
                              [&](const MeshPass& it) { add(it.kind, it.order, it.cull, it.blends, it.stencil); });
    }
    std::ranges::for_each(baked.plan->chain, addProgram);
    addProgram(baked.plan->display);
    for (const Draw& draw : baked.compiled.draws()) {
        add(draw.instance.transform, draw.instance.bounds, draw.material);
    }
    for (const auto& table : baked.tables) {
        bytes.append(reinterpret_cast<const char*>(table->pixels.constBits()), table->pixels.sizeInBytes());
    }
    std::ranges::for_each(*baked.casterHashes, add);
    add(baked.reach, baked.plainBackground.value_or(Color()), baked.compiled.bounds());
    return bytes;
}

} // namespace

class ChangesTest : public QObject {
    Q_OBJECT

private slots:
    void anEditGivesWhatAFreshStartGives_data() {
        QTest::addColumn<QString>("look");
        for (const char* name :
             {"anime", "neon-night", "post-bands", "laplacian", "storybook", "pencil", "other nodes"}) {
            QTest::newRow(name) << name;
        }
    }
    void anEditGivesWhatAFreshStartGives() {
        QFETCH(QString, look);
        Shot shot = look == "other nodes" ? otherNodesShot() : framedShot({}, look, {64, 64});
        SharedBake last = bake(shot);
        QSet<QString> tried;
        int sliders = 0;
        for (Node& node : shot.look.nodes) {
            for (const Port& port : node.type->inputs) {
                const QString name = node.type->id + '.' + port.id;
                if (!port.holdsValue() || tried.contains(name) || !nudge(node, port)) {
                    continue;
                }
                tried << name;
                const SharedBake edited = rebake(last, shot.look);
                QVERIFY2(describe(*edited) == describe(*bake(shot)), qPrintable(name));
                QVERIFY2((edited->plan == last->plan) == (port.changeKind != ChangeKind::Plan), qPrintable(name));
                sliders += int(edited->plan == last->plan);
                last = edited;
            }
        }
        QCOMPARE_GT(sliders, 15);
    }

    void editsReachThePicture() {
        Shot shot(riggedSceneOf({Piece{cubeMesh(), placed({}, glm::vec3(0.6f))}}), "cel");
        shot.chain("ink")
            .add("line_style")
            .wire("line_style.lines", "surface.lines")
            .add("ground", "floor")
            .wire("floor.ground", "output.ground");
        shot.set("surface.alpha_mode=cutout").look.clip = "turn";
        shot.camera = {{2, 3, 5}};
        const std::vector<std::function<void()>> edits{[&] { shot.set("key.azimuth=-50"); },
                                                       [&] { shot.look.time = 0.4; },
                                                       [&] { shot.set("ink.width=20"); },
                                                       [&] { shot.set("line_style.width_scale=2"); },
                                                       [&] { shot.set("hull.width=60"); },
                                                       [&] { shot.set("floor.size=3"); },
                                                       [&] { shot.set("background.color=#123456"); },
                                                       [&] { shot.set("surface.opacity=0.1"); }};
        const auto device = must(Device::open(bestBackend()));
        StillRenderer edited(*device);
        must(edited.prepare(shot.look, shot.scene, shot.options));
        QImage last = must(edited.picture(shot.camera));
        for (const auto& edit : edits) {
            edit();
            const auto plan = edited.sides().after->plan;
            must(edited.update(shot.look));
            QVERIFY(edited.sides().after->plan == plan);
            const QImage picture = must(edited.picture(shot.camera));
            QCOMPARE_GT(countDifferences(picture, last), 20);
            QCOMPARE(countDifferences(picture.convertToFormat(QImage::Format_ARGB32), shot.render()), 0);
            last = picture;
        }
    }

    void aSliderReplacesOneBlockHoweverManyMaterialsThereAre() {
        std::vector<Piece> pieces;
        pieces.reserve(50);
        for (int i = 0; i < 50; ++i) {
            pieces.push_back(
                {cubeMesh(), placed({3 * i, 0, 0}), {.baseColor = glm::vec4(float(i) / 50)}, QString::number(i)});
        }
        Shot shot(sceneOf(pieces));
        const SharedBake before = bake(shot);
        QVERIFY(rebake(before, shot.look) == before);
        const SharedBake after = rebake(before, shot.set("bands.threshold=0.7").look);
        QCOMPARE(after->plan->materials.size(), 50);
        QVERIFY(after->compiled.plan == before->compiled.plan && after->compiled.posed == before->compiled.posed);
        QCOMPARE(std::ranges::count_if(std::views::zip(before->liveBlocks, after->liveBlocks),
                                       [](const auto& pair) { return get<0>(pair) != get<1>(pair); }),
                 1);
    }

    void mutingALightCompilesNothingAndIsAsIfItWereGone() {
        const auto lit = [](const QStringList& lamps) {
            Shot shot(sceneOf({Piece{sphereMesh()}, {cardMesh(), floorAt(-1, 3), white, "floor"}}), "cel");
            shot.camera = {{0, 3, 7}};
            for (const QString& type : lamps) {
                shot.addLight(type, type).set(type + ".shadows=true " + type + ".color=#f40 " + type + ".azimuth=-70");
            }
            return shot;
        };
        Shot shot = lit({"point", "spot"});
        const QImage both = shot.render();
        const int baked = testRenderer().shaders().bakeCount();
        const QImage muted = shot.set("point.bypass=true").render();
        shot.set("key.bypass=true spot.bypass=true").render();
        QCOMPARE(testRenderer().shaders().bakeCount(), baked);
        QCOMPARE_GT(countDifferences(both, muted), 1000);
        QCOMPARE(countDifferences(muted, lit({"spot"}).render(), 1), 0);
    }

    void aLongChainIsAsShortAShaderAndGivesEachNodeItsOwnValues() {
        const auto chainOf = [](int length) {
            Shot shot(Piece{cardMesh(), placed({}), {.baseColor = {0.6f, 0.2f, 0.1f, 1}}});
            QString previous = "model.color";
            for (int i = 0; i < length; ++i) {
                const QString id = QString("step%1").arg(i);
                shot.add("color_adjust", id).wire(previous, id + ".color").set(QString("%1.hue=%2").arg(id).arg(i % 5));
                previous = id + ".color";
            }
            return shot.wire(previous, "surface.color");
        };
        const auto callsIn = [](const Shot& shot) {
            const SharedBake baked = bake(shot);
            const MaterialPlan& plan = baked->compiled.materials().front().plan;
            return meshSource({}, plan.surface, plan.bindings, {{"scene"}}).fragment.count("adjustedColor(");
        };
        QCOMPARE(callsIn(chainOf(3)), 1 + 3);
        QCOMPARE(callsIn(chainOf(60)), 1 + 1);
        // Twelve times 0, 1, 2, 3 and 4 degrees make a third of a turn, which takes red to green and green to blue.
        QCOMPARE_LE(difference(chainOf(60).render().pixel(135, 135), encoded({0.1f, 0.6f, 0.2f})), 1);
    }

    void aRampOfManyStopsShowsEachOfThem() {
        Ramp stops;
        for (int i = 0; i < 20; ++i) {
            stops.push_back({i / 20.0, Color{std::uint8_t(10 * i), 0, 0}});
        }
        Shot shot = Shot(Piece{cardMesh()}).add("color_ramp").wire("color_ramp.color", "surface.color");
        shot.look.find("color_ramp")->set("stops", stops);
        QCOMPARE(shot.set("color_ramp.value=0.02").middle(), "#000000");
        QCOMPARE(shot.set("color_ramp.value=0.52").middle(), "#640000");
        QCOMPARE(shot.set("color_ramp.value=0.99").middle(), "#be0000");
    }
};

CELSMITH_TEST(ChangesTest)
#include "changes_test.moc"
