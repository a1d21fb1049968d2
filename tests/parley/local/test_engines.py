"""Which engine runs the model, and the build of a faster one."""

import asyncio
import sys

import psutil
import pytest

from parley.errors import SetupError
from parley.local import AUTO, WHEEL, background_build, llama_build
from parley.local.background_build import FAILURE, BackgroundBuild
from parley.local.engines import engines_for
from parley.local.llama_build import NOT_FETCHED, PROGRAM, build_folder
from parley.settings import Settings
from parley_cli.model_checks import model_findings
from tests.support import llama_server
from tests.support.waiting import until

pytest.importorskip("xllamacpp")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="an engine is built on Linux only")

GPU = "CUDA0: GeForce RTX 3060 (12288 MiB, 11000 MiB free)"
RULES = "Answer in rhyme, and never twice alike. " * 5


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch, cache):
    """The only folder on PATH. It has a compiler."""
    (folder := tmp_path / "programs").mkdir()
    for name in ("c++", "make"):
        (folder / name).touch(0o700)
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setattr(background_build, "processor_features", lambda: {"avx2", "avx512bw"})
    return folder


@pytest.fixture
def build_is(monkeypatch):
    def replace(code):
        script = (
            f"import pathlib, sys, time\nfolder = pathlib.Path({str(build_folder())!r})\n{code}"
        )
        monkeypatch.setattr(background_build, "COMMAND", (sys.executable, "-uc", script))

    return replace


def process_of(program):
    return psutil.Process(int(program.with_suffix(".pid").read_text()))


def has_ended(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize(
    ("devices", "first"),
    [
        (GPU, "on GeForce RTX 3060"),
        ("(none)", "AVX2, AVX512"),
        ("BLAS: OpenBLAS (0 MiB, 0 MiB free)", "AVX2, AVX512"),
    ],
)
def test_an_installed_server_comes_before_the_built_one_only_with_a_gpu(programs, devices, first):
    llama_server.install(programs / "llama-server", devices)
    llama_server.install(build_folder() / PROGRAM)
    engines = engines_for(AUTO)
    assert engines[0].describe().endswith(first) and "xllamacpp" in engines[-1].describe()
    assert [type(each).__name__ for each in engines_for(WHEEL)] == ["Wheel"]


def test_a_build_for_another_processor_is_not_used(tmp_path, monkeypatch):
    monkeypatch.setattr(llama_build, "CPU_INFO", info := tmp_path / "cpuinfo")
    info.write_text("cpu MHz\t: 2100\nflags\t\t: avx2 avx512bw\n")
    llama_server.install(build_folder() / PROGRAM)
    info.write_text("cpu MHz\t: 3400\nflags\t\t: avx512bw avx2\n")
    assert len(engines_for(AUTO)) == 2
    info.write_text("cpu MHz\t: 2100\nflags\t\t: avx2\n")
    assert len(engines_for(AUTO)) == 1


def test_an_engine_that_is_not_there_is_named():
    with pytest.raises(SetupError, match="LOCAL_ENGINE: fastest is not auto, wheel or a program"):
        engines_for("fastest")


async def test_a_named_server_serves_and_ends_with_parley(serving, tmp_path):
    program = llama_server.install(tmp_path / "mine")
    async with serving(str(program)) as model:
        await model.declare(RULES)
        assert await model.tokens_read(RULES) < 40
        process = process_of(program)
        assert process.environ()["LLAMA_API_KEY"] not in " ".join(process.cmdline())
    await until(lambda: has_ended(process))


async def test_a_server_whose_holder_was_killed_ends_before_the_next_starts(serving, tmp_path):
    program = llama_server.install(tmp_path / "mine")
    async with serving(str(program)) as model:
        await model.tokens_read(RULES)
        orphan = process_of(program)
        (holder := orphan.parent()).kill()
        await until(lambda: not holder.is_running())
        assert await model.tokens_read(RULES)
        await until(lambda: has_ended(orphan))


async def test_a_built_engine_that_does_not_start_costs_only_time(serving):
    llama_server.install(build_folder() / PROGRAM, starts=False)
    async with serving(AUTO, (news := []).append) as model:
        assert await model.tokens_read(RULES)
    assert "did not start" in news[-2] and "Its engine is xllamacpp" in news[-1]


async def test_the_wheel_takes_over_from_a_built_engine_that_dies(serving):
    program = llama_server.install(build_folder() / PROGRAM)
    async with serving(AUTO, (news := []).append) as model:
        await model.tokens_read(RULES)
        holder = process_of(program).parent()
        process_of(program).kill()
        await until(lambda: not holder.is_running())
        assert await model.tokens_read(RULES)
    assert str(program) in news[1] and "Its engine is xllamacpp" in news[-1]


async def test_the_build_takes_over_when_it_is_done_and_keeps_the_saved_prompts(
    serving, build_is, tmp_path, cache
):
    llama_server.install(tmp_path / "made" / PROGRAM.name)
    build_is(
        f"print('[ 40%] Building')\npathlib.Path({str(tmp_path)!r}, 'made').rename(folder/'bin')"
    )
    async with serving(AUTO, (news := []).append) as model:
        await model.declare(RULES, read_ahead=True)
        await until(lambda: news and str(PROGRAM) in news[-1])
        assert await model.tokens_read(RULES) < 40
    assert "Building a faster engine: 40%" in news
    assert len(list(cache.glob("prompts/*.state"))) == 1


async def test_the_build_stands_still_during_a_request_and_ends_with_parley(build_is):
    build_is("import os\n(folder / 'pid').write_text(str(os.getpid()))\ntime.sleep(60)")
    build, noted = BackgroundBuild(print), build_folder() / "pid"
    running = asyncio.create_task(build.run())
    process = psutil.Process(int(await until(lambda: noted.exists() and noted.read_text())))
    assert not await BackgroundBuild(print).run()  # one at a time
    with build.paused():
        with build.paused():
            pass
        await until(lambda: process.status() == psutil.STATUS_STOPPED)
    await until(lambda: process.status() != psutil.STATUS_STOPPED)
    with build.paused():
        running.cancel()
        await asyncio.wait([running])
    assert has_ended(process) and not (build_folder() / FAILURE).exists()


@pytest.mark.parametrize(("code", "tries"), [(1, 1), (NOT_FETCHED, 2)])
async def test_only_a_failed_download_is_tried_again(build_is, code, tries):
    build_is(f"print('no room left')\nsys.exit({code})")
    news = []
    assert [await BackgroundBuild(news.append).run() for _ in range(2)] == [False, False]
    assert sum("Building" in each for each in news) == tries
    if tries == 1:
        assert FAILURE in news[-1] and "no room left" in (build_folder() / FAILURE).read_text()


@pytest.mark.parametrize("reason", ["no gain", "no compiler", "a GPU"])
async def test_nothing_is_built_with(reason, programs, build_is, monkeypatch):
    build_is("sys.exit(0)")
    match reason:
        case "no gain":
            monkeypatch.setattr(background_build, "processor_features", lambda: {"avx2", "fma"})
        case "no compiler":
            (programs / "c++").unlink()
        case "a GPU":
            llama_server.install(programs / "llama-server", GPU)
    assert not await BackgroundBuild((news := []).append).run()
    assert ["g++" in each for each in news] == [True] * (reason == "no compiler")


async def test_doctor_gives_the_engine_and_its_speed(weights):
    findings = [
        str(each) async for each in model_findings(Settings(local_model=str(weights)), "default")
    ]
    assert "its engine is xllamacpp" in findings[1] and "tokens a second" in findings[2]
